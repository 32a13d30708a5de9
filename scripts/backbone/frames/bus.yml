rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  no: "(先别|不用|先不|暂时不|不要)"
intents:
  bus_route:
    do:
      - "<q>[从{poi:origin}]到{poi:destination}的(公交|地铁)(线路|换乘方案)"
    ask:
      - "[从{poi:origin}](去|到){poi:destination}(坐几路车|坐几号线|地铁怎么换乘|有直达公交吗|在哪站下)"
      - "{number}(路|号线)(到不到|经过不经过){poi:destination}"
      - "{number}路[公交][车](还有几站|多久能来|末班车几点|几分钟一趟)"
      - "这个点还有(地铁|公交)吗"
    complain:
      - "等了{duration}[，]{number}路连影子都没有"
    negative:
      - "{number}路<why>还不来"
      - "不知道去{poi:destination}该坐哪趟车"
  bus_ticket:
    do:
      - "(买|订)[{number}张|张][{date}][从]{city:origin}(到|去){city:destination}的(汽车票|大巴票|长途车票)"
      - "(订|预约){time}去{poi:destination}的(大巴|班车)"
    say:
      - "{city:destination}的(大巴|客车)票来{number}张"
      - "我要坐长途车回{city:destination}[，]{date}走"
    negative:
      - "火车没票了[，]买去{city:destination}的大巴吧"
    forbid:
      - "(大巴|汽车)票<no>买"
    state:
      - "(大巴|汽车)票买(好|到)了(吗|没)"
    report:
      - "我以前都是坐大巴回{city:destination}"
