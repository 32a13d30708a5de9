"""The searches that every text pays for. `cues` takes long to import, and longer to run."""

import re

# Each choice starts with one fixed character, which lets the search skip all others quickly.
may_have_cue = re.compile(
    r"不(?:[对對是要用必]|(?<=[哦噢喔啊呃不\W]不)|(?<=[还還]是不)|(?<=[还還]是先不))"
    r"|错了|錯了|算了|口[误誤]|没[说說]|沒[说說]|我是[说說]|意思是|别|別|甭|等等|等一下|慢[着著]"
).search
"""Of a text as it came, in either script."""

JOINING_WORD = "然[后後]|[顺順]便|[并並]且|接[着著]"
may_join_commands = re.compile(JOINING_WORD).search
