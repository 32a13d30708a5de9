lists:
  cinema_app: >-
    猫眼 淘票票 美团 大麦 支付宝
  cinema_film: >-
    流浪地球 哪吒 长津湖 满江红 热辣滚烫 唐人街探案 你好李焕英 封神 长安三万里 飞驰人生 熊出没 战狼
    我不是药神 阿凡达 复仇者联盟 疯狂动物城 功夫熊猫 速度与激情 星际穿越 泰坦尼克号 千与千寻 名侦探柯南 沙丘 奥本海默
    哈利波特 蜘蛛侠 孤注一掷 消失的她 第二十条 抓娃娃
  cinema_format: >-
    IMAX 3D 2D 杜比 巨幕 国语版 原版
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
intents:
  cinema_showtimes:
    do:
      - "<q>[{date}]{cinema_film}的(场次|排片)"
    ask:
      - "[{date}|最近](有什么电影上映|电影院在放什么)"
      - "{cinema_film}(几点有场|哪天上映|下映了吗|票价多少|还有好位置吗)"
      - "{poi}的影院有没有{cinema_film}[的{cinema_format}]"
      - "{time}(以后|左右)还有(哪几场|电影)"
  cinema_book:
    opposite: cinema_refund
    do:
      - "(买|订)[{number}张][{date}][{time}]{cinema_film}的[电影]票"
      - "在{cinema_app:app}[上]订{cinema_format}场的电影票"
    say:
      - "{cinema_film}{number}张[，]要(中间|后排|连座)"
      - "{date}想跟{relative}看{cinema_film}[，]票买一下"
      - "就{time}那场[，]{number}排的座"
    negative:
      - "买两张{cinema_film}[，]不要太靠前"
    forbid:
      - "电影票<no>买"
    state:
      - "电影票买(好|到)了(吗|没)"
      - "我买的是几排几座"
    report:
      - "我<just>跟{relative}看了{cinema_film}"
  cinema_refund:
    opposite: cinema_book
    do:
      - "退掉[{time}]{cinema_film}的票"
      - "把[那{number}张]电影票(退了|取消)"
    negative:
      - "(电影|{cinema_film})[我](不看了|看不成了|不想看了)"
      - "临时加班去不了[，]电影票不要了"
    complain:
      - "电影票买错(场次|影院|日期)了"
    forbid:
      - "电影票<no>退"
    state:
      - "电影票退了(吗|没有)"
    report:
      - "{relative}把电影票退了"
