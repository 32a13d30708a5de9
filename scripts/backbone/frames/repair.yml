lists:
  repair_appliance: >-
    空调 冰箱 洗衣机 热水器 油烟机 燃气灶 电视 洗碗机 微波炉 净水器 壁挂炉 烘干机
    电脑 打印机 智能锁 浴霸
  repair_fixture: >-
    马桶 水龙头 下水道 水管 地漏 花洒 洗手池 暖气片
  repair_service: >-
    保洁 钟点工 深度清洁 开荒保洁 擦玻璃 家电清洗 除甲醛 搬家 月嫂 保姆 收纳整理 灭蟑螂
    地板打蜡
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  too: "(太|也太|实在太)"
  bit: "(点|一点|一些|些)"
  no: "(先别|不用|先不|暂时不|不要)"
  who: "(师傅|维修师傅|维修工|售后)"
intents:
  repair_request:
    opposite: repair_cancel
    do:
      - "(报修|修一下|维修)[{room}的]({repair_appliance}|{repair_fixture})"
      - "(找|叫|约)个<who>[{date}]来(修|看看){repair_appliance}"
    say:
      - "{repair_appliance}报修[，]地址{place}"
      - "派个人来(通|修)一下(马桶|下水道)"
    complain:
      - "[{room}的|我家]{repair_appliance}(坏了|出毛病了|有异响|一开就跳闸|显示故障码|罢工了)"
      - "{repair_fixture}(漏水|堵了|裂了|一直滴水)"
      - "{repair_appliance}刚修完又坏了"
    negative:
      - "{repair_appliance}(不工作|没反应|开不了机|启动不了|不通电)[了]"
      - "(空调不制冷|冰箱不保鲜|洗衣机不脱水|热水器不出热水|燃气灶打不着火|马桶冲不下去)[了]"
    forbid:
      - "{repair_appliance}<no>(报修|找人修)"
    state:
      - "{repair_appliance}(报修|修好)了(吗|没)"
    report:
      - "{repair_appliance}<just>修过一次"
      - "{relative}自己把{repair_fixture}修好了"
  repair_cancel:
    opposite: repair_request
    do:
      - "(取消|撤销)[{date}的](报修|维修单|上门维修)"
      - "把{repair_appliance}的(报修|工单)撤了"
    negative:
      - "[让]<who>(不用|别)(来|上门|跑一趟)了"
      - "{repair_appliance}(又好了|自己好了|换新的了)[，]不用修了"
    complain:
      - "报修单(提重|报错)了"
    forbid:
      - "(报修|维修单)<no>(取消|撤)"
      - "<who>还是得来"
    state:
      - "维修单取消了(吗|没)"
    report:
      - "那个报修我<just>撤了"
  repair_progress:
    do:
      - "(催|<q>)(维修进度|工单{code})"
    ask:
      - "<who>(几点到|什么时候上门|出发了吗)"
      - "送修的{repair_appliance}(哪天能取|修到哪一步了)"
      - "我的报修有人接单了吗"
    complain:
      - "报修都{duration}了[，]连个电话都没有"
      - "约的{time}[，]<who>人呢"
    negative:
      - "<who><why>还(不来|没到|没联系我)"
  repair_reschedule:
    do:
      - "把(上门|维修|安装|{repair_service})时间(改|挪|调|换)到{date}[{time}]"
      - "改约{date}上门"
    say:
      - "让<who>(早|晚)<bit>来"
      - "<who>{time}以后再过来吧"
    negative:
      - "{date}家里没人[，]换一天上门"
      - "{time}我不方便[，]让<who>改个时间"
    complain:
      - "约的上门时间跟我上班冲突了"
    forbid:
      - "上门时间<no>改"
    state:
      - "上门时间改(好|过来)了吗"
    report:
      - "<who>把时间改到{date}了"
  repair_home_service:
    do:
      - "(预约|约|找|请)[{date}][{time}的]{repair_service}"
      - "叫个阿姨来打扫{room}"
    say:
      - "{repair_service}[，]{duration}[，]地址{place}"
      - "{date}来个人把家里收拾一下"
    ask:
      - "{repair_service}(怎么收费|{date}能约吗|一小时多少钱)"
    negative:
      - "没空(打扫|做家务)[，]找个人来吧"
    complain:
      - "家里<too>(脏|乱)了[，]得请人收拾"
    forbid:
      - "{repair_service}<no>(约|找)"
    state:
      - "{repair_service}约(上|好)了(吗|没)"
    report:
      - "我家每周请一次保洁"
