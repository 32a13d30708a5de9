lists:
  lodging_room: >-
    大床房 双床房 标间 单人间 套房 家庭房 亲子房 海景房 钟点房 无烟房 三人间 行政套房
  lodging_hotel: >-
    如家 汉庭 全季 亚朵 锦江之星 七天 维也纳酒店 希尔顿 万豪 喜来登 香格里拉酒店 洲际
    凯悦 桔子酒店 智选假日 格林豪泰 民宿 青旅 快捷酒店
  lodging_facility: >-
    早餐 停车场 健身房 泳池 洗衣房 无线网 浴缸 接机服务 行李寄存 充电桩
rules:
  just: "(已经|刚|刚才|昨天|早就|上周)"
  too: "(太|也太|实在太)"
  bit: "(点|一点|一些|些)"
  no: "(先别|不用|先不|暂时不|不要)"
intents:
  lodging_search:
    do:
      - "(找|推荐|搜)[一家|几个]({city}|{poi}附近|{district})[{money}以内]的(酒店|宾馆|住处)"
    ask:
      - "(去|到){city}住哪[里](方便|比较好|划算)"
      - "{lodging_hotel}[{date}](还有房吗|多少钱一晚)"
      - "{poi}(附近|边上)有(便宜|干净|安静)点的(酒店|旅馆)吗"
      - "[你们]酒店(有没有|带不带|提供不提供){lodging_facility}"
      - "{lodging_room}(什么价|能住几个人|能加床吗)"
    negative:
      - "{date}到{city}还没地方住"
  lodging_book:
    opposite: lodging_cancel
    do:
      - "(订|预订|定|开)[{number}间|一间|个][{date}的]{lodging_room}"
      - "在{city}订[{number}晚]{lodging_hotel}"
      - "把{poi}(附近|旁边)[的]那家酒店订(了|下来)"
    say:
      - "{date:check_in}入住{date:check_out}退房[，]要{lodging_room}"
      - "给我留[一]间{lodging_room}[，]{time}到"
      - "{number}个人住{duration}[，]要带{lodging_facility}的房"
    forbid:
      - "(酒店|房间)<no>订"
      - "我住{relative}家[，]订房就不必了"
    state:
      - "(酒店|房间)订(好|上|成功)了(吗|没)"
      - "我订的是{lodging_room}吗"
    report:
      - "{relative}<just>订好{lodging_hotel}了"
      - "我去{city}都住{lodging_hotel}"
  lodging_cancel:
    opposite: lodging_book
    do:
      - "(取消|退掉|退订)[{date}][{city}]的(酒店|房间预订|{lodging_room})"
      - "把订的({lodging_hotel}|房间)(退了|取消掉)"
    say:
      - "酒店(退订|取消一下)"
      - "计划变了[，]订的房帮我撤了"
    negative:
      - "[{date}]我(不住了|不过去住了|没法入住了)"
      - "(房间|{lodging_room})(不用留了|不要了|不需要了)"
    complain:
      - "酒店订(重了|错城市了)"
      - "多订了一间{lodging_room}"
    forbid:
      - "(酒店|订的房)<no>(退|取消)"
      - "我晚点到[，]房间别给我取消"
    state:
      - "酒店(取消|退订)成功了(吗|没有)"
    report:
      - "因为台风我把{city}的酒店退了"
  lodging_extend:
    do:
      - "续住{duration}"
      - "把(房间|{lodging_room})续到{date}"
      - "(延迟|推迟)到{time}退房"
    say:
      - "[我想|还要](再|多)住{number}(晚|天)"
      - "续[个]房"
      - "退房能晚<bit>吗"
    negative:
      - "{date}(走不了|不走)了[，]还得接着住"
      - "{time}之前退不了房"
    complain:
      - "{time}就退房<too>早了"
    forbid:
      - "房间<no>续"
    state:
      - "房间续(上|好)了(吗|没)"
    report:
      - "我们<just>多住了一晚"
  lodging_travel_plan:
    do:
      - "(规划|安排|做)[一个|一份]({city}|{province}|{country}){number}(日游|天的行程)"
      - "推荐[几个]({city}|{province})的(景点|好玩的地方)"
    ask:
      - "({city}|{province}|{country})(有什么好玩的|几月去最合适|玩几天够|有哪些必去的地方)"
      - "{date}带{relative}去哪[儿]玩好"
      - "预算{money}能去哪旅游"
      - "有没有去{country}的(旅行团|自由行套餐)"
    negative:
      - "放假不知道去哪[儿]玩"
    say:
      - "{city}(旅游|自驾|亲子游)攻略"
