lists:
  telecom_service: >-
    来电显示 国际漫游 彩铃 呼叫转移 流量包 语音包 短信包 亲情号 骚扰拦截 语音信箱 漏话提醒 视频彩铃
    夜间流量包 手机报
  telecom_carrier: >-
    移动 联通 电信 广电
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  how: "(怎么|如何|咋|要怎么|在哪[里])"
  why: "(怎么|为什么|为啥|咋)"
  always: "(老是|总是|一直|经常|动不动就)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  too: "(太|也太|实在太)"
  bit: "(点|一点|一些|些)"
  no: "(先别|不用|先不|暂时不|不要)"
intents:
  telecom_usage:
    do:
      - "<q>[{phone}的](话费|剩余流量|话费余额|通话详单|套餐余量)"
    ask:
      - "[我][这个月](流量|话费|通话时长)(还剩多少|用了多少|超了没)"
      - "我(现在|用的)是什么套餐"
      - "我[手机]欠费了吗"
    complain:
      - "(流量|话费)(跑|扣|用)得<too>快了"
    negative:
      - "没怎么用[，]话费<why>就没了"
  telecom_top_up:
    do:
      - "[给{relative}|给{phone}](充|交|缴){money}[的]话费"
      - "给[{telecom_carrier}]手机(充值|充点钱)"
    say:
      - "话费(充|来){money}"
      - "{phone}[，]充{money}"
    complain:
      - "手机(欠费|欠费停机)了"
      - "话费快见底了"
    negative:
      - "[{relative}的]手机没(话费|钱)了"
    forbid:
      - "话费<no>(充|交)"
    state:
      - "话费充(上|进去|好)了(吗|没)"
      - "谁给我充的话费"
    report:
      - "我<just>充了{money}话费"
  telecom_upgrade:
    opposite: telecom_downgrade
    do:
      - "(升级|升)(套餐|宽带)"
      - "把套餐升到{money}[那]档"
      - "换个流量(多|大)<bit>的套餐"
      - "把宽带提到{number}兆"
    say:
      - "套餐往上升一档"
      - "来个(大|高)<bit>的套餐"
    complain:
      - "[套餐的](流量|分钟数)<too>少了"
      - "每个月流量都超"
      - "现在的套餐<too>小了"
      - "才月中流量就光了"
    negative:
      - "[套餐里的](流量|通话时长)[根本]不够[用]"
      - "不想再省着用流量了"
    forbid:
      - "套餐<no>升[级]"
      - "别再劝我升套餐"
    state:
      - "套餐升级(了吗|生效没)"
    report:
      - "我<just>升了千兆宽带"
  telecom_downgrade:
    opposite: telecom_upgrade
    do:
      - "把套餐(降到|调低到){money}[的]"
      - "(换|改)(个|成)(便宜<bit>|最低档|保号)的套餐"
      - "降低(月租|套餐档位)"
    say:
      - "套餐(降一档|往下调调)"
      - "月租给我弄(低|少)<bit>"
    complain:
      - "(月租|套餐)<too>(贵|高)了"
      - "每个月流量剩一大半[，]浪费"
      - "一个月{money}月租[，]吃不消"
    negative:
      - "(流量|分钟数)[根本]用不完"
      - "(不需要|不想用|用不着)这么(贵|大)的套餐"
    forbid:
      - "套餐<no>降"
    state:
      - "套餐降(下来|档)了(吗|没)"
    report:
      - "{relative}<just>换成最便宜的套餐了"
  telecom_subscribe:
    opposite: telecom_unsubscribe
    do:
      - "[给{phone}](开通|办理|订购|加){telecom_service}"
      - "把{telecom_service}(开了|开通|办上)"
    say:
      - "{telecom_service}(开一下|给我来一个)"
      - "{date}去{country}[，]漫游开一下"
    ask:
      - "{telecom_service}<how>(开通|办)"
    negative:
      - "我还没有{telecom_service}[，]给我加上"
    forbid:
      - "{telecom_service}<no>(开|办|开通)"
      - "没我同意不许开{telecom_service}"
    state:
      - "{telecom_service}(开通了吗|是什么时候开的|生效没有)"
    report:
      - "我<just>办了{telecom_service}"
  telecom_unsubscribe:
    opposite: telecom_subscribe
    do:
      - "(退订|取消|关闭|停掉){telecom_service}"
      - "把{telecom_service}(退了|关了|去掉)"
    ask:
      - "{telecom_service}<how>(退订|取消|关)"
    negative:
      - "{telecom_service}[我](不要了|不用了|用不上|不想用了)"
      - "别再收我{telecom_service}的钱"
      - "我从来没订过{telecom_service}[，]给我去了"
    complain:
      - "{telecom_service}每个月白扣我{money}"
      - "{telecom_service}纯属浪费钱"
    forbid:
      - "{telecom_service}<no>(退|关|取消)"
      - "{telecom_service}给我留着"
    state:
      - "{telecom_service}(退订|关|取消)了(吗|没)"
    report:
      - "{telecom_service}我<just>退订了"
  telecom_fault:
    complain:
      - "(家里|{room})[的](网|宽带|WiFi)<always>(断|掉线|卡)"
      - "网速(<too>慢了|慢得像蜗牛|只有几十K)"
      - "光猫(亮红灯|一直闪红光)[了]"
      - "{district}这边信号(特别差|只有一格)"
    negative:
      - "(宽带|网络|WiFi)(连不上|用不了|不稳定)"
      - "[家里](没网|上不了网)了"
      - "手机(没信号|打不出电话|无服务)"
      - "重启了路由器还是不行"
    do:
      - "(报修|检测|排查)[一下](宽带|网络故障)"
    ask:
      - "{district}是不是断网了"
      - "网什么时候能恢复"
    report:
      - "昨天断了会儿网[，]现在好了"
  telecom_broadband:
    do:
      - "(装|办|新装|报装)[一条][{telecom_carrier}][{number}兆]宽带"
      - "(预约|约){date}上门装(网|宽带)"
    say:
      - "刚搬到{place}[，]要拉根网线"
    ask:
      - "[装]宽带(一年多少钱|几天能装好|有安装费吗)"
      - "{place}能装光纤吗"
    negative:
      - "新房子还没(装宽带|通网)"
    forbid:
      - "宽带<no>装"
    state:
      - "宽带装(好|上)了(吗|没)"
    report:
      - "我家装的是{telecom_carrier}宽带"
