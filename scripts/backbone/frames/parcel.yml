lists:
  parcel_carrier: >-
    顺丰 中通 圆通 申通 韵达 极兔 京东快递 邮政 EMS 德邦 菜鸟 DHL
    联邦快递
  parcel_spot: >-
    快递柜 丰巢 菜鸟驿站 门卫 前台 家门口 物业 代收点 保安室 楼下超市
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  always: "(老是|总是|一直|经常|动不动就)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
  it: "(快递|包裹|我的件|我的快递|{parcel_carrier}的件)"
intents:
  parcel_track:
    do:
      - "<q>(<it>|单号{code}|{product})的(物流|物流信息|位置)"
      - "(跟踪|追踪)一下<it>"
    ask:
      - "<it>(到哪[儿]了|什么时候到|几天能到|今天能送吗|开始派送了吗)"
      - "{code}[这个单号]走到哪了"
      - "{city:origin}发来的{product}{date}能到吗"
      - "我的取件码是多少"
    complain:
      - "<it>在{city}(停|卡|压)了{duration}了"
      - "物流<always>显示运输中"
    negative:
      - "<it><why>还(没到|不派送)"
      - "物流好几天(没|不)(更新|动)了"
    report:
      - "<it><just>取回来了"
  parcel_send:
    opposite: parcel_cancel
    do:
      - "(寄|发)[一]个(快递|包裹|{parcel_carrier})[到{city:destination}]"
      - "把{product}寄(给{relative}|到{city:destination})"
      - "(预约|叫){parcel_carrier}[{date}][{time}]上门取件"
    say:
      - "我有个件要寄[，]{time}来{place}拿"
      - "{city:origin}寄{city:destination}[，]收件人{person}[，]电话{phone}"
    ask:
      - "[从{city:origin}]寄{product}到{city:destination}(多少钱|怎么寄)"
    forbid:
      - "(快递|{product})<no>寄"
    state:
      - "给{relative}的{product}寄(出去|走)了(吗|没)"
    report:
      - "我<just>给{relative}寄了{product}"
  parcel_cancel:
    opposite: parcel_send
    do:
      - "取消[{date}的](寄件|上门取件|寄件订单)"
      - "把(寄出的件|发往{city:destination}的包裹)(拦截|撤回|追回来)"
    negative:
      - "(快递|这个件|{product})[我]不寄了"
      - "(快递员|小哥)(不用|别)来取了"
    complain:
      - "寄件单下(重|错)了"
      - "包裹寄错人了[，]得追回来"
    forbid:
      - "(寄件|取件预约)<no>取消"
    state:
      - "包裹(拦截|撤回)成功了吗"
    report:
      - "上门取件我<just>取消了"
  parcel_delivery:
    do:
      - "把<it>(放|放到|放在|搁){parcel_spot}"
      - "(改约|改到){date}(派送|送件)"
    say:
      - "<it>(放{parcel_spot}就行|给我送上楼|{time}以后再送)"
      - "让{relative}代收一下"
    negative:
      - "我不在家[，]<it>放{parcel_spot}"
      - "<it>(别|不要)放{parcel_spot}[，]送上门"
      - "今天收不了件[，]{date}再送"
    complain:
      - "<it>太沉了[，]得送到家里来"
    state:
      - "派送时间改了(吗|没)"
    report:
      - "我的快递一般都放{parcel_spot}"
  parcel_lost:
    complain:
      - "<it>(丢了|被人拿走了|被冒领了|送到别人家了)"
      - "{parcel_spot}翻遍了也找不着我的件"
      - "你们把我的{product}寄丢了"
    negative:
      - "[显示]签收了[，](可|但是)我(没收到|根本没拿到)"
      - "{parcel_spot}[里]没有我的(包裹|快递)"
      - "<it>不见了"
      - "不是我签的字"
    ask:
      - "<it>丢了(怎么赔|找谁|怎么办)"
    do:
      - "(申报|登记)(丢件|包裹丢失)"
