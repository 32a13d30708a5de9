lists:
  train_seat: >-
    二等座 一等座 商务座 硬座 软座 硬卧 软卧 动卧 无座 下铺 中铺 上铺
  train_kind: >-
    高铁 动车 火车 城际 普快 特快 绿皮车 复兴号
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  too: "(太|也太|实在太)"
  bit: "(点|一点|一些|些)"
  no: "(先别|不用|先不|暂时不|不要)"
  route: "([从]{city:origin}(到|去|回|至|开往){city:destination}|(去|到|回){city:destination}|{city:origin}出发(去|到){city:destination})"
  buy: "(订|买|预订|定|抢|购买)"
intents:
  train_search:
    do:
      - "<q>[{date}]<route>的{train_kind}[票|班次|时刻表]"
      - "搜[一下]<route>的(余票|车次)"
      - "<q>{code}次[列车]的(余票|经停站|到站时间)"
    ask:
      - "[{date}]<route>(还有票吗|有哪些车次|有没有直达车|最早一班{train_kind}是几点|末班车几点)"
      - "<route>[的]{train_kind}(要多久|几个小时|多少钱|几点发车)"
      - "[{date}]还有[没有]<route>的{train_seat}"
      - "{code}(几点到|经不经过|停不停){city:destination}"
      - "{time}(以后|之前|左右)有<route>的车(吗|么|没)"
      - "去{city:destination}从{city:origin}(走|上车)有几趟{train_kind}"
      - "{train_seat}(还剩几张|卖完了吗|票价多少)"
    say:
      - "{date}{city:origin}{city:destination}{train_kind}余票"
  train_book:
    opposite: train_refund
    do:
      - "<buy>[{number}张|一张|张][{date}]<route>的({train_kind}票|{train_seat}|车票)"
      - "给({relative}|{person})<buy>[一]张<route>的{train_kind}票"
      - "把{date}<route>的[车]票(买了|订了|订好)"
      - "(候补|<buy>){code}[次]的{train_seat}"
    say:
      - "{date}<route>，{train_seat}{number}张"
      - "来[一]张{time}[左右]<route>的{train_kind}票"
      - "我{date}(要|得|打算)坐{train_kind}回{city:destination}[，]票你(给我|帮忙)订一下"
      - "就(这趟|{time}那趟|{ordinal}趟)[车][，]出票吧"
      - "到{city:destination}，从{city:origin}走，要{train_seat}"
    negative:
      - "没有{train_seat}的话买别的座也行"
      - "别(等|犹豫)了[，]赶紧把<route>的车票买了"
    forbid:
      - "({train_kind}票|车票|回程票)<no>(买|订)"
      - "<route>的票就不用你(买|订|抢)了"
    state:
      - "我的{train_kind}票(买到|抢到|订上|候补上)了(吗|没|没有)"
      - "这张<route>的车票是谁(买|订)的"
    report:
      - "{relative}<just>(帮|给)我买了<route>的{train_kind}票"
      - "我(一般|平时|每次)都(坐|买){train_seat}"
  train_refund:
    opposite: train_book
    do:
      - "(退掉|退了|取消|退)[{date}]<route>的({train_kind}票|车票)"
      - "把[{person}的|那张|{date}的](车票|{train_kind}票)(退了|退掉|给退了)"
      - "(取消|撤销)[我的]候补[订单]"
    say:
      - "[{train_kind}]退票"
      - "{code}那趟[车]的票退(一下|了吧|掉)"
      - "行程(有变|取消了)[，]车票(给我|麻烦)退了"
    complain:
      - "车票买(重|多|重复)了"
      - "(火车|列车|高铁)停运了[，]我的票钱怎么办"
    negative:
      - "我不(去|回){city:destination}了[，]车票(不要了|退了吧)"
      - "这趟{train_kind}[我](不坐了|坐不了了|不想坐了)"
      - "{date}走不(了|成)了[，]车票用不上了"
    forbid:
      - "(车票|{train_kind}票)<no>退"
      - "车票(留着|还要)[，]别给我退了"
    state:
      - "[我的]车票退(了吗|掉没有|成功没)"
      - "谁把我的{train_kind}票退了"
    report:
      - "那张车票我<just>退了"
      - "{relative}把<route>的车票退了"
  train_earlier:
    opposite: train_later
    do:
      - "把[我的]车票(提前|往前改)到({date}|{time})"
      - "改签(到|成)(早<bit>|更早|前一趟)的{train_kind}"
      - "换[一]趟早<bit>的{train_kind}"
    say:
      - "车票(往前挪|提前){duration}"
      - "我想早<bit>(走|到{city:destination})[，]车票改一下"
      - "前面那趟有座就给我改过去"
    complain:
      - "这趟{train_kind}<too>(晚|迟)了"
      - "{time}才发车[，]<too>晚了"
      - "到{city:destination}都(半夜|天黑|后半夜)了，这票买晚了"
      - "我提前到站了[，]还得干等{duration}"
    negative:
      - "不(要|想坐)这么(晚|迟)的{train_kind}"
      - "我等不(到|了){time}那趟车了"
    forbid:
      - "车票<no>(提前|往前改)"
    state:
      - "车票(提前|往前改)了(吗|没有)"
    report:
      - "我<just>改签到早一班了"
  train_later:
    opposite: train_earlier
    do:
      - "把[我的]车票(推迟|往后改|延后)到({date}|{time})"
      - "改签(到|成)(晚<bit>|更晚|后一趟)的{train_kind}"
      - "换[一]趟(晚|迟)<bit>的{train_kind}"
    say:
      - "车票(往后挪|推后){duration}"
      - "我想晚<bit>(走|出发)[，]车票改一下"
      - "给我改到下一趟{train_kind}吧"
    complain:
      - "这趟{train_kind}<too>早了"
      - "{time}就发车[，]<too>(早|赶)了"
      - "路上堵车[，]眼看要误{train_kind}了"
      - "会还没开完[，]{train_kind}快开了"
    negative:
      - "不(要|想坐)这么早的{train_kind}"
      - "{time}的{train_kind}我(赶不上|来不及)了"
      - "那么早的车我起不来"
    forbid:
      - "车票<no>(推迟|往后改)"
    state:
      - "车票(推迟|往后改)了(吗|没有)"
    report:
      - "{relative}<just>改签到晚一班了"
