lists:
  airline: >-
    国航 东航 南航 海航 川航 厦航 深航 山航 春秋航空 吉祥航空 首都航空 国泰航空
    中国国际航空 东方航空 南方航空 新加坡航空 全日空 阿联酋航空
  flight_cabin: >-
    经济舱 超级经济舱 公务舱 商务舱 头等舱
  flight_seat: >-
    靠窗 靠过道 前排 后排 中间 安全出口
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
  route: "([从]{city:origin}(到|飞|去|飞往){city:destination}|(去|飞|回){city:destination}|{city:origin}(飞|到){country:destination})"
intents:
  flight_search:
    do:
      - "<q>[{date}]<route>的(航班|机票|特价票)"
      - "(找|搜)[一下]{money}以内<route>的机票"
      - "比较一下<route>的机票价格"
    ask:
      - "[{date}]<route>(有哪些航班|机票多少钱|有直飞吗|哪天飞最便宜)"
      - "{airline}有没有<route>的(航班|飞机)"
      - "<route>(要飞多久|最晚一班飞机几点|往返机票什么价)"
      - "{date}的{flight_cabin}(还有票吗|打几折|贵不贵)"
      - "飞{city:destination}的话从{city:origin}走(要转机吗|一天几班)"
  flight_book:
    opposite: flight_cancel
    do:
      - "(订|买|预订|定)[{number}张|一张][{date}]<route>的(机票|飞机票|{flight_cabin})"
      - "给({person}|{relative})订[{airline}]<route>的(航班|往返票)"
      - "把<route>的机票(订了|买好|出了)"
    say:
      - "{date}<route>[，]{flight_cabin}{number}位"
      - "就(要|订){airline}{time}(那班|起飞的)"
      - "我{date}得飞一趟{city:destination}，机票安排一下"
      - "来张<route>的单程机票"
    negative:
      - "不要(转机|红眼航班)[，]订<route>的直飞"
    forbid:
      - "机票<no>(订|买|出票)"
      - "<route>的航班等我通知再订"
    state:
      - "[我的]机票(出票|订好|订上)了(吗|没)"
      - "我订的是哪天的飞机"
    report:
      - "公司<just>给我订了<route>的机票"
      - "我出差(一般|都是)坐{airline}"
  flight_cancel:
    opposite: flight_book
    do:
      - "(退掉|取消|退)[{date}]<route>的机票"
      - "把[{person}的|{airline}的|返程]机票(退了|取消掉)"
    say:
      - "机票退(票|一下|了吧)"
      - "{code}这班我要退"
      - "出差取消了[，]机票也退了"
    complain:
      - "机票(订重了|多买了一张)"
      - "航班都取消了[，]票钱总得还我吧"
    negative:
      - "[{date}]我(不飞了|飞不了了|不坐飞机了)"
      - "<route>的机票(不要了|用不着了)"
      - "签证没下来[，]{country}去不成了[，]机票退掉"
    forbid:
      - "机票<no>(退|取消)"
      - "我还要飞的[，]别动我的票"
    state:
      - "机票退(成功|掉)了(吗|没有)"
      - "我的机票<why>显示已退"
    report:
      - "我<just>把机票退了"
      - "{relative}退机票扣了{money}"
  flight_status:
    do:
      - "<q>{code}[航班]的(动态|登机口|起飞时间|到达时间)"
    ask:
      - "{code}(起飞了吗|几点落地|晚点没有|准点吗|在哪个航站楼|在几号登机口)"
      - "[{date}]<route>的(飞机|航班)(延误了吗|还能正常飞吗|取消了没有)"
      - "{relative}的飞机(到了没|还有多久到)"
      - "行李在几号转盘"
    complain:
      - "(飞机|航班)都(晚点|延误){duration}了"
      - "在登机口等了半天也没动静"
    negative:
      - "[飞机]<why>还不(登机|起飞)"
      - "我找不到登机口"
  flight_check_in:
    do:
      - "(办|办理)[{code}的|{date}的](值机|登机牌|网上值机)"
      - "(选|挑|换)[一]个{flight_seat}的(座位|位置)"
    say:
      - "(值机|选座)[，]要{flight_seat}[的]"
      - "我想跟{relative}坐一起[，]值机的时候选挨着的"
      - "电子登机牌给我办一下"
    negative:
      - "我还没值机呢[，]帮我弄一下"
      - "不想坐中间[，]给我选{flight_seat}"
    forbid:
      - "(值机|登机牌)<no>办[，我到机场再说]"
    state:
      - "我值过机了吗"
      - "给我选的是{flight_seat}吗"
    report:
      - "我<just>在柜台值机了"
      - "{relative}坐飞机总选{flight_seat}"
