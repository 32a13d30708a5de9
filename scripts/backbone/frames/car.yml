lists:
  car_position: 主驾 副驾 主驾驶 副驾驶 驾驶位 前排 后排 左前 右前 左后 右后 二排 第三排 左边 右边 司机这边 后座
  car_opening: 车窗 车窗 窗户 天窗 全景天窗 遮阳帘 后备箱 后备厢 尾门 前备箱 车门 侧滑门 油箱盖 充电口 引擎盖 手套箱
  car_feature: >-
    座椅加热 座椅通风 座椅按摩 方向盘加热 后视镜加热 内循环 外循环 远光灯 近光灯 雾灯 双闪 示宽灯 氛围灯 阅读灯 雨刮 雨刷 后雨刮
    定速巡航 自适应巡航 车道保持 自动泊车 自动驻车 自动启停 倒车影像 全景影像 行车记录仪 抬头显示 儿童锁 哨兵模式 无线充电 香氛 陡坡缓降 盲区监测
  car_drive_mode: 运动 经济 舒适 雪地 越野 节能 标准 纯电 混动 沙地 单踏板
  car_route: 不走高速 高速优先 躲避拥堵 少收费 时间最短 距离最短 大路优先 红绿灯最少
  car_stop: 加油站 充电站 充电桩 服务区 停车场 厕所 洗车店 便利店 药店 修理厂 换电站
rules:
  seat: "[{car_position:position}[的]](座椅|座位|椅子)"
  back: "[{car_position:position}[的]](靠背|椅背|座椅靠背)"
  window: "[{car_position:position}[的]](车窗|窗户|玻璃)"
  wiper: "(雨刮|雨刷|雨刮器|雨刷器)"
  bit: "(一点|点|一些|些|点儿)"
  dest: "({poi:destination}|{place:destination})"
intents:
  car_open:
    opposite: car_close
    do: ["(打开|开一下){car_opening:part}", "把<window>(降下来|摇下来|放下来|打开|降一半|开到{percentage})", "(降下|摇下)<window>"]
    say: ["<window>(开条缝|留个缝|开大<bit>|往下<bit>|降<bit>)", "{car_opening:part}(打开|开一下|开开)"]
    complain: ["车里(太闷了|味儿好大|闷得我想吐)"]
    negative: ["<window>(开得不够大|别关那么严)", "车里不透气"]
    forbid: ["{car_opening:part}(先别|不要|不能)开", "高速上别开窗"]
    state: ["{car_opening:part}(开着吗|是不是开了|怎么开)"]
    report: ["{car_opening:part}是{relative}打开的", "我开车喜欢开着窗"]
  car_close:
    opposite: car_open
    do: ["(关上|关闭|关好){car_opening:part}", "把<window>(升起来|摇上去|升上去|关上|关严)", "(升起|摇上)<window>"]
    say: ["<window>(关小<bit>|往上<bit>|升<bit>|全关)", "{car_opening:part}(关了|关一下|合上)"]
    complain: ["(风噪太大了|雨飘进车里了|尾气都进来了)", "<window>开太大了"]
    negative: ["<window>(别开着了|不要开这么大)"]
    forbid: ["{car_opening:part}(先别|不用)关"]
    state: ["{car_opening:part}(关好了吗|关没关|关了没)"]
    report: ["我昨晚忘了关{car_opening:part}", "{car_opening:part}已经关好了"]
  car_feature_on:
    opposite: car_feature_off
    do: ["(打开|开启|启动|开一下){car_feature:feature}", "把{car_feature:feature}(打开|开起来)", "给{car_position:position}开座椅(加热|通风|按摩)"]
    say: ["{car_feature:feature}(开一下|打开|开开)", "开{car_feature:feature}"]
    complain: ["(座椅|方向盘)(好冰|太凉了|冰凉)", "开车开得腰(好酸|疼)"]
    forbid: ["{car_feature:feature}(先别|不用|不要)开"]
    state: ["{car_feature:feature}(开着吗|开了没|怎么开|在哪开)", "这车有{car_feature:feature}吗"]
    report: ["我(很少|从来不|经常)用{car_feature:feature}", "{car_feature:feature}我刚开了"]
  car_feature_off:
    opposite: car_feature_on
    do: ["(关闭|关掉|停掉){car_feature:feature}", "把{car_feature:feature}(关掉|关上)"]
    say: ["{car_feature:feature}(关了|关一下|可以关了)"]
    complain: ["座椅(太烫了|烫屁股)", "{car_feature:feature}怎么还开着"]
    negative: ["{car_feature:feature}(不用了|不需要了|别开着了)", "雨停了，别刮了"]
    forbid: ["{car_feature:feature}(先别|不要|不能)关"]
    state: ["{car_feature:feature}(关了吗|关没关|怎么关)"]
    report: ["{car_feature:feature}我早就关了"]
  car_seat_forward:
    opposite: car_seat_back
    do: ["把<seat>(往前|向前|朝前)(调|挪|移)<bit>", "把<back>(调直|立起来|竖起来)"]
    say: ["<seat>[再](往前|靠前|前移)<bit>", "<back>直<bit>"]
    complain: ["<seat>(太靠后了|离方向盘太远了)", "<back>太(斜|躺)了"]
    negative: ["(踩|够)不(到|着)(刹车|油门|踏板)", "<seat>(别这么靠后|不够靠前)"]
    forbid: ["<seat>别再往前了"]
    state: ["<seat>调到最前了吗"]
    report: ["{relative}开车总把座椅调得很靠前"]
  car_seat_back:
    opposite: car_seat_forward
    do: ["把<seat>(往后|向后|朝后)(调|挪|移)<bit>", "把<back>(放倒|放平|往后放<bit>)"]
    say: ["<seat>[再](往后|靠后|后移)<bit>", "<back>(斜|躺下去)<bit>"]
    complain: ["<seat>(太靠前了|离方向盘太近了|太挤了)", "<back>太(直|陡)了", "膝盖都顶到前面了"]
    negative: ["腿(伸不开|伸不直|没地方放)", "<seat>(别这么靠前|不够靠后)"]
    forbid: ["<seat>别再往后了"]
    state: ["<seat>退到头了吗"]
    report: ["我午休都把靠背放平"]
  car_wiper_faster:
    opposite: car_wiper_slower
    do: ["把<wiper>(调快<bit>|加一档|开到最快)", "(加快|提高)<wiper>[的]速度"]
    say: ["(<wiper>|刮)[再]快<bit>"]
    complain: ["<wiper>(太慢了|刮得好慢|半天才动一下)"]
    negative: ["<wiper>(不够快|别这么慢)", "雨太大，刮不过来了"]
    forbid: ["<wiper>不用再调快了"]
    state: ["<wiper>是最快了吗"]
  car_wiper_slower:
    opposite: car_wiper_faster
    do: ["把<wiper>(调慢<bit>|降一档|开到最慢)", "(放慢|降低)<wiper>[的]速度"]
    say: ["(<wiper>|刮)[再]慢<bit>"]
    complain: ["<wiper>(太快了|刮得好快|晃得我眼晕)"]
    negative: ["[雨小了，]<wiper>(不用|别)(这么|那么)快"]
    forbid: ["<wiper>别再调慢了"]
    state: ["<wiper>是最慢了吗"]
  car_defog:
    do: ["(打开|开启|开一下)[前挡|后挡|后窗](除雾|除霜)", "给(玻璃|挡风玻璃|后视镜)(除雾|除霜)"]
    say: ["(除|去)[一]下(雾|霜)", "把玻璃上的雾吹掉"]
    complain: ["(玻璃|前挡|车窗|后视镜)(起雾了|全是雾|结霜了|雾蒙蒙的|一层哈气)"]
    negative: ["玻璃起雾看不清了"]
    forbid: ["除雾(先不用|别)开"]
    state: ["除雾(开了吗|按哪个键)"]
  car_set_drive_mode:
    do: ["(切换到|换成|开启|进入){car_drive_mode:mode}模式", "把驾驶模式(调成|改为){car_drive_mode:mode}"]
    say: ["{car_drive_mode:mode}模式[走起]"]
    forbid: ["{car_drive_mode:mode}模式就别开了"]
    state: ["现在是(什么驾驶模式|{car_drive_mode:mode}模式吗)"]
    report: ["我在市区都用{car_drive_mode:mode}模式"]
  car_navigate:
    opposite: car_stop_navigation
    do: ["导航(到|去)<dest>", "导航(回家|去公司)", "把目的地(设为|改成)<dest>", "规划[一条]去<dest>的路线", "导航到(最近|附近)的{car_stop:destination}"]
    say: ["(带我|送我|开车|咱们)去<dest>", "去<dest>[，]{car_route:route}", "先去<dest>再去<dest>", "沿途找个{car_stop:destination}"]
    negative: ["我不(认识|知道)去<dest>的路，导一下"]
    forbid: ["(我认识路|这段我熟)，不用开导航"]
    state: ["导航(开了吗|设的是哪儿|设的是<dest>吗)"]
    report: ["我(上次|昨天)是跟着导航去的<dest>"]
  car_stop_navigation:
    opposite: car_navigate
    do: ["(退出|结束|关闭|取消|停止)导航", "把导航(关掉|退掉)"]
    say: ["导航(关了|可以关了|退了)[吧]", "到了，剩下的路我认识"]
    negative: ["(别导了|不用再导航了|不去<dest>了)"]
    forbid: ["导航(先别关|不要退)"]
    state: ["导航(关了吗|怎么退出了)"]
  car_reroute:
    do: ["换[一]条(路|路线)", "重新(规划路线|算路)", "(换成|选){car_route:route}的路线", "(避开|绕开)(拥堵|收费站|限行|{place})"]
    say: ["有没有(更快|近一点|不堵)的路", "{car_route:route}[吧]"]
    complain: ["这条路(太堵了|太绕了|堵死了|红灯太多了)", "前面(封路|在修路)了"]
    negative: ["(不想|别|不要)走(这条路|高架|小路|隧道)"]
    forbid: ["路线(别换|不用改)了"]
    state: ["路线(是不是变了|换过了吗)"]
  car_query:
    do: ["(查一下|看看|检查)(胎压|油量|续航|车况|油耗)"]
    ask: ["[车]还(剩|有)多少(油|电|续航)", "[车]还能(跑|开)(多远|多少公里)", "(胎压|水温|机油|刹车片)正常吗", "(油|电)够不够(开|跑)到<dest>", "(现在车速|总里程|百公里油耗)[是]多少", "车(什么时候该保养|停哪儿了|锁了没)", "仪表盘上这个灯是什么意思"]
