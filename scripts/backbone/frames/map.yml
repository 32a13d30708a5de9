lists:
  map_app: >-
    高德 高德地图 百度地图 腾讯地图 谷歌地图 苹果地图
  map_preference: >-
    不走高速 高速优先 躲避拥堵 少收费 大路优先 距离最短 时间最短
  map_mode: >-
    开车 步行 骑车 走路 骑电动车 自驾
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
  to: "({poi:destination}|{place:destination}|{district:destination})"
intents:
  map_navigate:
    opposite: map_stop
    do:
      - "[用{map_app:app}]导航(到|去)<to>"
      - "规划[一条][从{poi:origin}]到<to>的[{map_mode}]路线"
      - "把目的地(设为|设成|定在)<to>"
      - "带路去<to>"
    say:
      - "(带|领)我去<to>"
      - "去<to>[，]{map_preference}"
      - "先去{poi:waypoint}再到<to>"
      - "<to>[，]导(一下|过去)"
    ask:
      - "[{map_mode}](去|到)<to>(怎么走|咋走|走哪条路)"
    negative:
      - "我(不认识|不知道|找不到)去<to>的路"
    complain:
      - "我迷路了[，]要去<to>"
    forbid:
      - "导航<no>开"
      - "去<to>我认识路[，]不用导"
    state:
      - "(现在|刚才)导的是(哪[里]|<to>吗)"
      - "导航开着(吗|没)"
    report:
      - "我上次是跟着导航去的<to>"
      - "{relative}开车从来不用导航"
  map_stop:
    opposite: map_navigate
    do:
      - "(退出|结束|关闭|停止|取消)[当前]导航"
      - "把导航(关了|退了|停掉)"
    say:
      - "到(了|地方了)[，]导航关了吧"
      - "导航可以(退|结束)了"
    negative:
      - "(别|不用)[再](导|导航|带路)了"
      - "后面的路我(认识|熟)[，]不需要导航了"
      - "不去<to>了[，]导航不要了"
    complain:
      - "都到了导航还在(说|播)"
    forbid:
      - "导航<no>(关|退)"
      - "还没到呢[，]导航留着"
    state:
      - "导航(关|退出)了(吗|没)"
    report:
      - "导航我<just>关了"
  map_nearby:
    do:
      - "(找|搜)[一下|个](附近|周边|最近|沿途)的{poi}"
      - "看看{district}有哪些{poi}"
    ask:
      - "[{place}](附近|周围|旁边|这一带)(有没有|哪里有|哪儿有){poi}"
      - "(最近的|离我最近的){poi}在(哪|哪儿|什么位置)"
      - "{number}(公里|米)(内|以内)有{poi}吗"
      - "{poi}的(地址|具体位置)是(哪里|什么)"
      - "这边有{brand}的(门店|专卖店)吗"
    say:
      - "(附近|周边){poi}"
    negative:
      - "转了半天也没(找到|看见){poi}"
  map_traffic:
    do:
      - "<q>(去<to>的|{poi}附近的|前方)(路况|拥堵情况)"
    ask:
      - "[现在]({poi}|{district}|前面)(堵不堵|堵车吗|好走吗|封路了吗)"
      - "[从{poi:origin}][{map_mode}]到<to>(要多久|有多远|多少公里)"
      - "{time}出发(会堵吗|几点能到)"
      - "前面是不是(出事故|修路)了"
    complain:
      - "这路堵得(要命|一动不动|跟停车场似的)"
    negative:
      - "前面的车<why>(不动|不走)了"
