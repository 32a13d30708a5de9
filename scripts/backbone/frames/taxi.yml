lists:
  taxi_app: >-
    滴滴 滴滴出行 高德 曹操出行 T3出行 花小猪 哈啰 美团
  taxi_kind: >-
    快车 专车 出租车 顺风车 的士 商务车 网约车 豪华车 七座车 代驾
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  always: "(老是|总是|一直|经常|动不动就)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
  to: "({poi:destination}|{place:destination})"
intents:
  taxi_call:
    opposite: taxi_cancel
    do:
      - "(叫|打|约|喊)[一](辆|个)(车|{taxi_kind})[(去|到)<to>]"
      - "(预约|订)[{date}]{time}从{poi:origin}(到|去)<to>的(车|{taxi_kind})"
      - "用{taxi_app:app}打车去<to>"
      - "给{relative}叫[一]辆{taxi_kind}"
    say:
      - "我在{poi:origin}[，]来辆车(接我|送我去<to>)"
      - "打(车|的)[到]<to>"
      - "{time}派[辆]车到{poi:origin}接{person}"
      - "我们{number}个人[，]要辆{taxi_kind}"
    complain:
      - "路边拦了半天[，]一辆空车都没有"
    negative:
      - "不想(挤地铁|走路|等公交)了[，]打车吧"
      - "喝了酒开不了车[，]找个代驾"
    forbid:
      - "(车|{taxi_kind})<no>叫"
      - "{relative}来接我[，]打车就免了"
    state:
      - "(车|{taxi_kind})(叫到|打到|约好)了(吗|没)"
      - "有司机接单了吗"
    report:
      - "我<just>打车去了<to>"
      - "{relative}天天打车上班"
  taxi_cancel:
    opposite: taxi_call
    do:
      - "取消[刚才|{time}](叫的车|的用车|的打车订单|约的{taxi_kind})"
      - "把(叫的车|{taxi_kind}|这趟行程)(取消|退了|撤了)"
    say:
      - "车(退了吧|取消一下)"
      - "我(拦到别的车|搭上朋友的车)了[，]这单取消"
    complain:
      - "车叫(重|错)了"
      - "手滑多叫了一辆车"
    negative:
      - "(让|叫|告诉)(司机|师傅)(别|不用)(来|过来)了"
      - "[这]车我不(要|坐|等|用)了"
      - "不去<to>了[，]不用车了"
    forbid:
      - "叫的车<no>取消"
      - "我还要用车[，]单子留着"
    state:
      - "打车订单取消(了吗|成功没)"
      - "是司机取消的吗"
    report:
      - "上一个司机把我的单取消了"
  taxi_where:
    do:
      - "<q>(司机|车)(的位置|到哪了)"
    ask:
      - "(司机|师傅|我叫的车)(到哪[儿]了|还要多久|几分钟能到|停在哪|离我多远)"
      - "来接我的车(车牌号多少|什么颜色|是什么车)"
    complain:
      - "(司机|车)在地图上<always>原地不动"
      - "我在{poi}等了{duration}了[，]车呢"
    negative:
      - "(司机|师傅|车)<why>还(不来|没到)"
      - "我(没看到|找不到)(车|司机)[啊]"
  taxi_lost_item:
    do:
      - "(找回|登记|找一下)落在(车上|{taxi_kind}上)的{product}"
      - "联系司机找我的{product}"
    complain:
      - "我[的]{product}(落|忘|掉|丢)在(车上|后座|后备箱|{taxi_kind}上)了"
      - "下了车才发现{product}还在车里"
    negative:
      - "下车(没拿|忘了拿){product}"
      - "坐完车{product}就(不见|找不到)了"
    ask:
      - "东西(落|丢)车上了(怎么办|找谁)"
      - "司机有没有(捡到|看到)[一个][{color}的]{product}"
    report:
      - "落在车上的{product}司机已经送回来了"
