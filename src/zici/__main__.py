from zici.cli import main

main()
