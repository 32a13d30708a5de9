lists:
  utility_fee: >-
    电费 水费 燃气费 煤气费 暖气费 取暖费 物业费 停车费 垃圾处理费 有线电视费 车位管理费
  utility_facility: >-
    电梯 门禁 楼道灯 路灯 单元门 道闸 监控 健身器材 对讲机 消防栓 充电桩
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  too: "(太|也太|实在太)"
  no: "(先别|不用|先不|暂时不|不要)"
intents:
  utility_pay:
    do:
      - "(交|缴|缴纳|充)[{money}]{utility_fee}"
      - "把[这个月|今年|{relative}家]的{utility_fee}(交了|缴清|补上)"
    say:
      - "{utility_fee}(交一下|充{money})"
      - "户号{code}[，]交{utility_fee}"
    complain:
      - "{utility_fee}(欠费了|又来催缴单了|快到期了)"
    negative:
      - "{utility_fee}还没交[，]赶紧交上"
      - "(电表|燃气卡)里没钱了"
    forbid:
      - "{utility_fee}<no>(交|缴)"
      - "{utility_fee}房东会交[，]你别管"
    state:
      - "{utility_fee}(交|缴)(了吗|过没有)"
      - "上次{utility_fee}是谁交的"
    report:
      - "{utility_fee}{relative}<just>交了"
  utility_bill:
    do:
      - "<q>[{date}|上个月|本月]的{utility_fee}[账单|明细]"
    ask:
      - "[这个月]{utility_fee}(多少钱|欠了多少|怎么算的|最晚哪天交)"
      - "[我家]上个月用了(多少度电|几吨水|多少方气)"
      - "{utility_fee}是不是涨价了"
    complain:
      - "这个月{utility_fee}(高得离谱|翻了一倍|<too>多了)"
    negative:
      - "{utility_fee}[的]数不对[吧]"
      - "家里没人住<why>还有{utility_fee}"
  utility_outage:
    complain:
      - "(家里|我们小区|{district}|整栋楼)[突然|又]停(电|水|气|暖)了"
      - "水压<too>(小|低)了"
      - "自来水(发黄|浑得很)"
      - "都停电{duration}了"
    negative:
      - "[家里]没(电|水|燃气)了"
      - "(电|水)<why>还(不|没)来"
      - "暖气(不热|一点都不暖和)"
      - "交了费还是没电"
    ask:
      - "(什么时候|几点)(来电|来水|恢复供气)"
      - "{date}{district}停(水|电)吗"
    do:
      - "(上报|报告|反映){place}停(电|水)的情况"
    report:
      - "昨晚停了{duration}电[，]早上就来了"
  utility_property:
    complain:
      - "(小区|我们楼|{number}号楼)的{utility_facility}[又](坏了|出故障了|失灵了)"
      - "楼上(半夜装修|天天吵得要命|往下扔垃圾)"
      - "我的车位被[人]占了"
      - "楼道里(堆满了杂物|停着电动车)"
    negative:
      - "{utility_facility}(用不了|坏了好几天没人修)"
      - "楼下垃圾(没人清|好几天没收)"
      - "邻居遛狗不牵绳[，]你们管不管"
    do:
      - "(向|跟)物业(反映|报告){utility_facility}的(问题|故障)"
      - "让物业来看看{utility_facility}"
    forbid:
      - "{utility_facility}的事<no>找物业"
    state:
      - "{utility_facility}修好了(吗|没)"
    report:
      - "物业<just>把{utility_facility}修好了"
