lists:
  home_device: >-
    空调 中央空调 风扇 电风扇 吊扇 落地扇 塔扇 电视 电视机 机顶盒 投影仪 音箱 音响 功放 加湿器 除湿机 净化器 空气净化器 新风 新风系统
    热水器 电热水器 燃气热水器 饮水机 净水器 地暖 暖气 电暖器 取暖器 暖风机 小太阳 油汀 电热毯 壁挂炉 浴霸 排气扇 换气扇 油烟机 抽油烟机
    插座 插排 智能插座 排插 路由器 电脑 打印机 显示器 游戏机 香薰机 电蚊香 灭蚊灯 按摩椅 跑步机 鱼缸水泵 氧气泵 喷淋 水泵 毛巾架 烘鞋器
    消毒柜 冷风机 空调扇 循环扇 制冰机 充电桩 喂食器 足浴盆 制氧机 电源 总闸 马桶加热 壁炉 收音机 电子相框 凉霸 喷泉
  lamp: >-
    灯 灯 灯 灯 灯光 电灯 大灯 小灯 主灯 台灯 吊灯 壁灯 顶灯 射灯 筒灯 夜灯 小夜灯 灯带 灯泡 床头灯 落地灯 吸顶灯 氛围灯 阅读灯 镜前灯
    日光灯 水晶灯 护眼灯 感应灯 橱柜灯 廊灯 门灯 庭院灯 彩灯 轨道灯 背景灯 照明
  curtain: 窗帘 窗帘 帘子 纱帘 布帘 卷帘 百叶帘 遮光帘 窗纱 电动窗帘 遮阳帘 百叶窗
  opening: 窗户 窗 窗子 门 推拉门 车库门 卷帘门 院门 天窗 阳台门 电动门 纱窗 水阀 燃气阀 阀门 马桶盖 柜门 水龙头
  lockable: 门 大门 前门 后门 房门 入户门 防盗门 家门 院门 侧门 车库门 保险柜 保险箱 抽屉 柜子
  climate_device: 空调 空调 空调 中央空调 温控器 挂机 柜机
  heater: 暖气 地暖 暖风 电暖器 取暖器 电热毯 热水器 壁挂炉 暖风机
  fan: 风扇 电风扇 电扇 吊扇 落地扇 空调 净化器 新风 油烟机 排气扇 循环扇
  loudspeaker: 电视 电视机 音箱 音响 喇叭 手机 耳机 投影仪 电脑 收音机 平板 功放
  liftable: 晾衣架 晾衣杆 衣架 升降桌 桌子 幕布 床头 床尾 电动床 椅子 吊篮 支架 升降台 脚托
  climate_mode: 制冷 制热 除湿 送风 自动 睡眠 节能 静音 强力 自然风 通风 舒适 省电 无风感 自清洁 标准 儿童 极速
  home_scene: 回家 离家 睡眠 起床 观影 影院 会客 阅读 用餐 聚会 浪漫 晚安 早安 起夜 度假 工作 学习 游戏 派对 午休 休闲 瑜伽 烛光晚餐
  light_tone: 暖光 冷光 白光 黄光 暖白 冷白 自然光 中性光 暖黄 暖色 冷色
  home_reading: 温度 湿度 空气质量 甲醛 PM2.5 二氧化碳浓度 噪音 用电量 水温 室温 功率
rules:
  at: "[{room}[的]]"
  dev: "[{room}[的]]({home_device:device}|{lamp:device})"
  bare: "({home_device:device}|{lamp:device})"
  lamp: "[{room}[的]]{lamp:device}"
  ac: "[{room}[的]]{climate_device:device}"
  cover: "[{room}[的]]({curtain:device}|{opening:device})"
  door: "{lockable:device}"
  bit: "(一点|点|一些|些|一点点|点儿|一点儿|一丢丢)"
  too: "(太|有点|有点儿|有些|好|真|特别|实在太|还是|还是有点|贼|忒|这么|怎么这么|挺)"
  vol: "[{loudspeaker:device}[的]](声音|音量)"
  wind: "[{fan:device}[的]](风速|风量|风力|风)"
  here: "(屋里|房间里|家里|这屋|这里|屋子里|{room}|{room}里)"
  dont: "(别|不要|不用)"
  so: "(那么|这么|太)"
  who: "({relative}|他|她|孩子|室友)"
  past: "(刚才|昨晚|早上|刚刚|昨天)"
  end: "[吧|呗|啊|呀|好吗|行吗|行不行|可以吗]"
intents:
  home_on:
    opposite: home_off
    do: ["(打开|开启|启动|开一下|开|开下)<dev>", "(把|将)<dev>(打开|开起来|开开|开启|开一下|开上)", "(点亮|拧开|按开)<lamp>", "(在{time}|{duration}后|过{duration})(打开|开)<dev>", "(打开|开启)(所有|全部|全屋)[的]<bare>", "给{home_device:device}(通电|通上电|开机)", "把<bare>和<bare>都打开"]
    say: ["<dev>(开一下|打开|开开|开起来|开了|给我开开)<end>", "开(个|下)<bare><end>", "{room}开{lamp:device}", "让{home_device:device}(运行|工作)起来", "<lamp>亮起来", "<bare>(可以|该)开了"]
    complain: ["<dev>怎么还(没开|关着|不开)", "<here>(黑灯瞎火的|一片漆黑|伸手不见五指)[，开灯]"]
    negative: ["<bare>别关着了[，打开吧]", "不是关，是(开|打开)<bare>", "<bare>(没开|忘了开)，开一下"]
    forbid: ["<dev>(先别|就不用|不许|千万别|暂时不要)(开|打开)", "(没|没有)(让|叫)你开<bare>", "<bare>(不开了|还是别开了|没必要开)"]
    state: ["<dev>(开着吗|开了没|开没开|是不是开着|还开着呢吗|开多久了)", "(谁|什么时候|几点)开的<dev>", "<bare>(怎么|要怎么|在哪)(开|打开)"]
    report: ["<dev>我(刚|已经|早就)(开过了|打开了)", "<who>(老是|总是|整天|喜欢)开着<bare>", "我(一般|平时|每天)一回家就开<bare>"]
  home_off:
    opposite: home_on
    do: ["(关闭|关掉|关上|关一下|关|关下)<dev>", "(把|将)<dev>(关掉|关上|关闭|关一下)", "(熄灭|熄掉|灭掉)<lamp>", "(在{time}|{duration}后|过{duration})(关掉|关)<dev>", "(关掉|关闭)(所有|全部|全屋)[的]<bare>", "给{home_device:device}(断电|关机)", "把<bare>和<bare>都关掉"]
    say: ["<dev>(关一下|关掉|关了|关上|给我关了)<end>", "把<dev>关了<end>", "{room}(关|熄){lamp:device}", "把<lamp>(灭|熄|闭)了", "让{home_device:device}(停下来|歇会儿|停止工作)", "<bare>(可以|该)关了"]
    complain: ["<dev>怎么还(开着|没关|不关)", "没人还开着<bare>，(太|多)(费电|浪费)"]
    negative: ["<dev>(不用了|不需要了|别开着了|用不着了)", "不是开，是(关|关掉)<bare>", "<bare>(没关|忘了关)，关一下", "别让<bare>一直开着"]
    forbid: ["<dev>(先别|就不用|不许|千万别|不能)(关|关掉)", "(没|没有)(让|叫)你关<bare>", "<bare>(留着|开着就行)，别关"]
    state: ["<dev>(关了吗|关了没|关没关|是不是关着|是关着的吗)", "(谁|什么时候|为什么)把<dev>关了", "我(出门|走的时候)关<bare>了没有"]
    report: ["<dev>我(刚|已经|自己)关(了|掉了)", "<who>(老是|总是|经常)忘了关<bare>", "<past><bare>自己关了"]
  home_open:
    opposite: home_close
    do: ["(打开|开一下|开)<cover>", "(拉开|收起|卷起|掀开)<at>{curtain:device}", "把<cover>(打开|开一下|开到{percentage}|开一半|全打开)", "把<at>{curtain:device}(拉开|拉开一半|收起来)"]
    say: ["<cover>(打开|开开|开一下|开大点|开条缝)<end>", "开(窗|窗户)(透透气|通通风|换换气)", "{curtain:device}拉开[让阳光进来|晒晒太阳]"]
    complain: ["{curtain:device}(挡着光了|挡得什么都看不见)", "窗户关着<too>(闷|憋得慌)"]
    negative: ["{curtain:device}别(拉着|挡着|遮着)了", "{opening:device}不要关(那么严|着了)"]
    forbid: ["<cover>(先别|不用|不许)(开|打开)", "{curtain:device}就别拉开了"]
    state: ["<cover>(开着吗|开了没有|是不是开着|开了多少)", "谁把<cover>打开的"]
    report: ["<cover>是<who>打开的", "我每天(早上|起床)都会拉开{curtain:device}"]
  home_close:
    opposite: home_open
    do: ["(关上|关闭|关好|关紧)<cover>", "(拉上|合上|放下|拉好)<at>{curtain:device}", "把<cover>(关上|关严|关好|关一半)", "把<at>{curtain:device}(拉上|拉严实|合起来|放下来)"]
    say: ["<cover>(关上|关了|关一下|关小点)<end>", "(下雨了|起风了|外面好吵)[，]关窗", "{curtain:device}拉上[我要睡了|遮遮光]"]
    complain: ["(太阳|阳光)(晒进来了|照到床上了)", "(雨|蚊子|灰)都从窗户进来了"]
    negative: ["<cover>(别|不要)(敞着|开着)了", "{opening:device}没关严，再关一下"]
    forbid: ["<cover>(先别|不用|不许)关", "{curtain:device}就别拉上了"]
    state: ["<cover>(关好了吗|关了没|关严了没有|是不是关着)", "{curtain:device}拉上了没"]
    report: ["<cover>我(出门前|刚才|已经)关好了", "<who>睡觉从来不拉{curtain:device}"]
  home_lock:
    opposite: home_unlock
    do: ["(锁上|锁好|反锁|锁一下|锁定)<door>", "把<door>(锁上|锁好|反锁|锁起来|锁住)", "给<door>(上锁|落锁)"]
    say: ["<door>(上锁|锁上|锁了|锁一下)<end>", "[我走了|我睡了]锁门"]
    negative: ["<door>(还没锁|忘锁了)，锁一下", "<door>不锁不(安全|行)，锁上吧"]
    forbid: ["<door>(先别|不用|不要)(锁|反锁)", "<who>还没回来，别锁<door>"]
    state: ["<door>(锁了吗|锁没锁|锁好了没|是锁着的吗)", "<door>是(谁|几点)锁的"]
    report: ["<door>我已经锁(好|上)了", "<who>总是不锁<door>"]
  home_unlock:
    opposite: home_lock
    do: ["解锁<door>", "把<door>[的]锁(打开|解开)", "给<door>(解锁|开锁)", "解除<door>[的](反锁|锁定)"]
    say: ["<door>(解锁|开锁|解一下锁)<end>", "<who>到门口了[，]开[一]下锁"]
    complain: ["我被锁在(外面|门外)了", "<door>锁着我进不去"]
    negative: ["<door>(别|不用)锁着了", "我没带钥匙，开下锁"]
    forbid: ["<door>(千万别|不许|先不要)(解锁|开锁)", "谁来都别开锁"]
    state: ["<door>(解锁了吗|是谁解锁的|今天解锁过几次)"]
    report: ["<who><past>用(指纹|密码|钥匙)开的锁", "<door>已经解锁了"]
  home_brighter:
    opposite: home_dimmer
    do: ["把<lamp>(调|开|弄|打)亮[<bit>]", "(调高|提高|增加|加大|调大)[<lamp>[的]]亮度", "调亮<lamp>", "把[<lamp>[的]|屏幕]亮度(调高|往上调|加|提高)(<bit>|{percentage})"]
    say: ["[<lamp>|屏幕][再|稍微]亮<bit><end>", "亮度(高|大|加)<bit>", "[<lamp>]能不能再亮<bit>", "<lamp>(调|开)到最亮", "<too>(暗|黑)[，](调亮|亮)<bit>"]
    complain: ["[<here>|<lamp>|光线|屏幕]<too>(暗|昏暗|暗淡)", "[<here>|<lamp>|光线|屏幕]太(暗|黑|昏)了", "<here>(黑乎乎|黑漆漆|昏昏暗暗|乌漆嘛黑|暗沉沉|黑咕隆咚)的", "(暗|黑)得(看不清字|没法看书|啥也看不见|要命)", "(光线|灯光|亮度)(太弱了|太差了|不足|太低了|偏暗)", "这{lamp:device}(跟蜡烛似的|跟没开一样|暗死了)"]
    negative: ["[<lamp>|光线|屏幕][还是]不(够|太|怎么)亮", "[<lamp>]<dont><so>(暗|黑)", "(亮度|光线)不够", "[太暗了]看不(清|见)(字|东西|路|书)", "{lamp:device}一点都不亮", "不是调暗，是调亮"]
    forbid: ["<lamp>(别|不用)再调亮了", "亮度(不用|别)再(加|往上调)了"]
    state: ["<lamp>(是最亮了吗|调亮了没有)", "谁把{lamp:device}调亮的"]
    report: ["<lamp>我<past>调亮过了", "<who>喜欢把{lamp:device}开得很亮", "现在够亮了"]
  home_dimmer:
    opposite: home_brighter
    do: ["把<lamp>(调|弄)暗[<bit>]", "(调低|降低|减小|减弱|调小)[<lamp>[的]]亮度", "调暗<lamp>", "把[<lamp>[的]|屏幕]亮度(调低|往下调|减|降)(<bit>|{percentage})"]
    say: ["[<lamp>|屏幕][再|稍微]暗<bit><end>", "亮度(低|小|降)<bit>", "(灯光|光线)(柔和|弱|昏暗)<bit>", "<lamp>调到最暗", "<too>(亮|刺眼)[，](调暗|暗)<bit>"]
    complain: ["[<lamp>|光线|屏幕]<too>(亮|刺眼|晃眼|扎眼|耀眼|晃眼睛)", "[<here>|<lamp>|屏幕]太(亮|刺眼|晃眼|晃)了", "[{lamp:device}](亮|晃|照|刺)得我(眼睛疼|头晕|难受|眼花)", "(眼睛都要被|快被)(亮|闪|晃)瞎了", "(光线|灯光|亮度)(太强了|太高了|过亮|偏亮)", "(亮|刺眼|晃)死了", "[{lamp:device}]亮得跟白天一样"]
    negative: ["[<lamp>|屏幕]<dont>[开]<so>(亮|刺眼)", "[<lamp>][还是]不够(暗|柔和)", "(亮|晃)得我(睁不开眼|睡不着|受不了)", "用不着这么亮", "不是调亮，是调暗"]
    forbid: ["<lamp>(别|不用)再调暗了", "亮度(不能|别)再(降|低)了"]
    state: ["<lamp>(是最暗了吗|调暗了没有)", "谁把{lamp:device}调暗的"]
    report: ["<lamp>是<who>调暗的", "我睡前一般会把{lamp:device}调暗", "现在不刺眼了"]
  home_warmer:
    opposite: home_cooler
    do: ["把[<ac>[的]]温度(调高|升高|往上调|提高|打高)[<bit>|{temperature}]", "(调高|升高|提高)[<ac>[的]|{room}]温度", "把{heater:device}(开大|调热|调高|烧热)<bit>", "把<here>弄(暖和|热乎)<bit>", "给{room}(升温|加温)"]
    say: ["[再|稍微](暖和|热|暖|热乎)<bit><end>", "[<ac>]温度[再](高|上去|加)<bit>", "[<ac>](升|加|高|调高){temperature}", "<too>冷[，]温度调高<bit>", "水[再](热|烫)<bit>"]
    complain: ["[<here>|我]<too>(冷|凉|冻|阴冷)", "[<here>|<ac>|车里]太(冷|凉)了", "(冻|冷)(死了|死我了|坏了|僵了|得发抖|得直哆嗦|成狗了|得慌|得要命)", "<here>(冷飕飕的|凉飕飕的|跟冰窖似的|像冰箱一样|寒气逼人)", "(手脚冰凉|鸡皮疙瘩都起来了|我都快冻感冒了|冻手冻脚的)", "[<ac>]温度(太低了|有点低|开得太低了|偏低)", "(洗澡水|水)(太凉了|有点凉|冰凉)", "冷气(太足了|开太猛了)"]
    negative: ["[<here>|{heater:device}](不够|一点也不|不怎么)(暖和|热乎|暖)", "[<ac>]<dont>[开]<so>(冷|凉)", "温度<dont><so>低", "(冷|冻)得(受不了|睡不着|不行)", "(水|{heater:device})不够热"]
    forbid: ["温度(别|不用)再(调高|往上调|升)了", "我不冷，不用调高"]
    state: ["[<ac>]温度调高了(吗|没)", "谁把温度调高的"]
    report: ["温度我<past>调高过了", "<who>(特别|一直)怕冷", "现在(暖和多了|不冷了)"]
  home_cooler:
    opposite: home_warmer
    do: ["把[<ac>[的]]温度(调低|降低|往下调|降|打低)(<bit>|{temperature})", "(调低|降低)[<ac>[的]|{room}]温度", "把{heater:device}(关小|调低|调小)<bit>", "把<here>弄凉快<bit>", "给{room}降温", "把冷气开(大|足)<bit>"]
    say: ["[再|稍微](凉快|冷|凉|凉爽)<bit><end>", "[<ac>]温度[再](低|下来|降)<bit>", "[<ac>](降|减|低|调低){temperature}", "<too>热[，]温度调低<bit>", "降降温<end>"]
    complain: ["[<here>|我]<too>(热|闷热|燥热)", "[<here>|车里]太热了", "热(死了|死我了|坏了|炸了|化了|得冒汗|得满头大汗|成狗了|得慌|得要命)", "<here>(跟蒸笼似的|像火炉一样|热烘烘的|跟蒸桑拿一样)", "(一身汗|汗流浃背了|我都快中暑了|衣服都汗湿了)", "[<ac>]温度(太高了|有点高|开得太高了|偏高)", "(洗澡水|水)(太烫了|有点烫|烫手)", "{heater:device}(太热了|开太足了|烤得慌)"]
    negative: ["[<here>|<ac>](不够|一点也不|不怎么)(凉快|凉|凉爽)", "[{heater:device}]<dont><so>(热|烫)", "温度<dont><so>高", "热得(受不了|睡不着|不行|喘不过气)", "<ac>不够冷"]
    forbid: ["温度(别|不用)再(调低|往下调|降)了", "我不热，不用调低"]
    state: ["[<ac>]温度(调低|降下来)了(吗|没)", "谁把温度调低的"]
    report: ["温度我<past>调低过了", "<who>(特别|一直)怕热", "现在(凉快多了|不热了)"]
  home_louder:
    opposite: home_quieter
    do: ["把<vol>(调大|调高|开大|放大|加大|往上调)[<bit>]", "(调大|调高|加大|增大|提高|增加)<vol>", "把{loudspeaker:device}(开|放|调)(大声|响)<bit>", "把音量(加|提高)({percentage}|{number}格)"]
    say: ["[再|稍微|说话](大声|响)<bit><end>", "<vol>[再](大|高|加)<bit><end>", "大点(声|声儿)", "<vol>(开|调)到最大", "(音量加|加音量)", "听不清[，]大声<bit>"]
    complain: ["<vol><too>(小|轻|低|弱)", "<vol>太(小|轻|低)了", "[声音](跟蚊子叫似的|像蚊子哼哼|小得可怜)", "{loudspeaker:device}太小声了", "听着(好|太|真)(费劲|吃力)", "这么小声(谁听得见|给谁听呢)"]
    negative: ["[我][根本|还是|完全|有点]听不(清|见|到|清楚)", "<vol>不够(大|响|高)", "<vol><dont><so>(小|轻)", "{loudspeaker:device}(听不太清|都快没声了|不够响)", "(别|不要)这么小声", "不是调小，是调大声"]
    forbid: ["<vol>(别|不用|不能)再(调大|加|大)了", "听得见，不用调大"]
    state: ["<vol>(是最大了吗|调大了没)", "谁把<vol>调大的"]
    report: ["<who>耳背，总把{loudspeaker:device}开很大声", "<vol>我已经调大了", "现在听得清了"]
  home_quieter:
    opposite: home_louder
    do: ["把<vol>(调小|调低|关小|放低|压低|往下调)[<bit>]", "(调小|调低|减小|降低|减少)<vol>", "把{loudspeaker:device}(开|放|调)(小声|轻)<bit>", "把音量(减|降低)({percentage}|{number}格)"]
    say: ["[再|稍微|说话](小声|轻声|安静)<bit><end>", "<vol>[再](小|低|轻|降)<bit><end>", "(小|轻)点(声|声儿)", "<vol>调到最小", "(音量减|减音量)", "(孩子睡了|我在打电话|太吵了)[，]小声<bit>"]
    complain: ["[{loudspeaker:device}]<too>(吵|响|闹|大声|震耳朵|刺耳|吵人|闹腾)", "[{loudspeaker:device}]太(吵|响|闹|大声|炸)了", "<vol>(太大了|太高了|有点大|大得吓人)", "(吵|震)(死了|死人了|得我头疼|得耳朵疼|得脑仁疼|得慌)", "(耳朵都要聋了|耳膜要破了|震耳欲聋啊|震耳朵|房顶都要掀了|炸耳朵)", "[这么大声](要|会)吵(到邻居|醒孩子)了"]
    negative: ["[{loudspeaker:device}]<dont><so>(吵|大声|响)", "<vol><dont>[开]<so>(大|高)", "吵得我(睡不着|受不了|没法工作|静不下心)", "(别|不要)吵(到邻居|醒宝宝|着别人)", "用不着这么大声", "不是调大，是调小声"]
    forbid: ["<vol>(别|不用|不能)再(调小|减|小)了", "不吵，不用调小"]
    state: ["<vol>(是最小了吗|调小了没)", "谁把<vol>调小的"]
    report: ["<vol>是<who>调小的", "我晚上一般把<vol>开得很小", "现在不吵了"]
  home_mute:
    opposite: home_unmute
    do: ["把{loudspeaker:device}(静音|调成静音|设为静音|消音)", "(关掉|关闭)[{loudspeaker:device}[的]]声音", "(开启|打开)静音"]
    say: ["[{loudspeaker:device}](静音|消音|静一下音)<end>", "声音关了"]
    negative: ["[{loudspeaker:device}](别出声|不要声音|别发出声音)", "一点声音都不要有"]
    forbid: ["{loudspeaker:device}(别|不用)静音"]
    state: ["{loudspeaker:device}(是不是静音了|静音了吗)"]
    report: ["<past>{loudspeaker:device}静音了，我没听见"]
  home_unmute:
    opposite: home_mute
    do: ["(取消|解除|关闭|退出)[{loudspeaker:device}[的]]静音", "(恢复|打开)[{loudspeaker:device}[的]]声音", "把声音(放出来|开回来)"]
    say: ["(可以出声了|声音回来|声音开开)<end>"]
    negative: ["[{loudspeaker:device}](不用|别)再静音了", "{loudspeaker:device}没声了，把声音打开"]
    forbid: ["静音先别(取消|解除)"]
    state: ["(静音取消|声音恢复)了(吗|没)"]
  home_faster:
    opposite: home_slower
    do: ["把<wind>(调大|开大|加大|调高|调强)[<bit>]", "(加大|提高|调高|增强)[{fan:device}[的]](风速|风量|风力)", "把(转速|速度)(调快|加快|提高)[<bit>]", "把{fan:device}(调快<bit>|加一档|调高{number}档)", "加快[跑步机的]速度"]
    say: ["<wind>[再](大|强|猛)<bit><end>", "[转|吹|速度][再]快<bit>", "{fan:device}(开到最大|开最高档|加一档)", "(加速|提速|使劲吹)"]
    complain: ["<wind>(太小了|太弱了|有点小|软绵绵的)", "[转得|速度|跑步机](太慢了|有点慢|好慢|慢死了)", "(慢吞吞|慢悠悠|磨磨蹭蹭)的", "(慢得跟蜗牛一样|简直是龟速)", "{fan:device}(有气无力的|吹了跟没吹一样)"]
    negative: ["<wind>不够(大|强|劲)", "[速度|转得]不够快", "<dont>[转]<so>慢", "[都](感觉不到|没什么|吹不到)风", "{fan:device}没劲"]
    forbid: ["(风速|速度)(别|不用)再(加|调快)了"]
    state: ["{fan:device}是最(大|高)档了吗", "速度调快了没"]
    report: ["<wind>我<past>调大了", "<who>喜欢开最大风"]
  home_slower:
    opposite: home_faster
    do: ["把<wind>(调小|关小|减小|调低|调弱)[<bit>]", "(减小|降低|调低|减弱)[{fan:device}[的]](风速|风量|风力)", "把(转速|速度)(调慢|放慢|降低)[<bit>]", "把{fan:device}(调慢<bit>|减一档|调低{number}档)", "(放慢|减慢)[跑步机的]速度"]
    say: ["<wind>[再](小|弱|柔和|轻)<bit><end>", "[转|吹|速度][再]慢<bit>", "{fan:device}(开到最小|开最低档|降一档)", "(减速|慢下来|悠着点)"]
    complain: ["<wind>(太大了|太猛了|有点大|太冲了|太强了)", "[转得|速度|跑步机](太快了|有点快|好快|快得吓人)", "[风]吹得我(头疼|脸疼|难受)", "(纸|头发|东西)都[被]吹(飞|乱|跑)了", "风呼呼的"]
    negative: ["<wind><dont><so>(大|猛)", "<dont>[转]<so>快", "[太快了]我跟不上[了]", "风大得受不了", "用不着这么大[的]风"]
    forbid: ["(风速|速度)(别|不用)再(减|调慢)了"]
    state: ["{fan:device}是最(小|低)档了吗", "速度调慢了没"]
    report: ["<wind>我<past>调小了", "<who>睡觉只开最小风"]
  home_raise:
    opposite: home_lower
    do: ["把{liftable:device}(升起来|升上去|升高|抬高|调高<bit>|往上调)", "(升起|升高|抬起|抬高){liftable:device}"]
    say: ["{liftable:device}[再](高|往上|上去|升)<bit>", "{liftable:device}(上升|升到顶|升到最高)"]
    complain: ["{liftable:device}(太低了|太矮了|有点低|偏矮)", "(晾衣架|晾衣杆)(老碰头|低得衣服都拖地了)"]
    negative: ["{liftable:device}(不够高|<dont><so>(低|矮))"]
    forbid: ["{liftable:device}(先别升|不用再升了)"]
    state: ["{liftable:device}升(上去|到顶)了(吗|没)"]
    report: ["{liftable:device}是<who>升上去的"]
  home_lower:
    opposite: home_raise
    do: ["把{liftable:device}(降下来|放下来|降低|放低|调低<bit>|往下调)", "(降下|放下|降低|放低){liftable:device}"]
    say: ["{liftable:device}[再](低|往下|下来|降|矮)<bit>", "{liftable:device}(下降|降到底|降到最低)"]
    complain: ["{liftable:device}(太高了|有点高|偏高|高得离谱)", "{liftable:device}得踮着脚才够得着"]
    negative: ["{liftable:device}(不够低|<dont><so>高)", "[我]够不(着|到){liftable:device}"]
    forbid: ["{liftable:device}(先别降|不用再降了)"]
    state: ["{liftable:device}降(下来|到底)了(吗|没)"]
    report: ["{liftable:device}我<past>放下来了"]
  home_wetter:
    opposite: home_drier
    do: ["把[{room}]湿度(调高|加大|提高)[<bit>]", "给<here>(加湿|加加湿)", "(增加|提高)[空气]湿度", "把雾量(调大|开大)"]
    say: ["[空气][再](湿润|湿|润)<bit>", "(湿度高|雾大)<bit>", "加加湿<end>"]
    complain: ["[<here>|空气]<too>(干|干燥)", "[<here>|空气]太(干|干燥)了", "(嗓子|鼻子|皮肤|嘴唇)干得(难受|厉害|发疼)", "干得(流鼻血|嗓子冒烟|起皮|到处是静电)", "湿度(太低了|有点低)"]
    negative: ["(湿度不够|空气不够湿润|一点水汽都没有)", "<here><dont><so>干", "干得受不了"]
    forbid: ["湿度(别|不用)再(加|调高)了"]
    state: ["(在加湿吗|湿度上来了没)"]
    report: ["我冬天天天都加湿", "现在不干了"]
  home_drier:
    opposite: home_wetter
    do: ["把[{room}]湿度(调低|降低|降下来)", "给<here>(除湿|抽湿|去潮)", "(降低|减小)[空气]湿度", "把雾量(调小|关小)"]
    say: ["[空气][再](干爽|干|干燥)<bit>", "(湿度低|雾小)<bit>", "(除除湿|去去潮气|抽抽湿)<end>"]
    complain: ["[<here>|空气]<too>(潮|潮湿|湿)", "[<here>|空气]太(潮|湿|潮湿)了", "(被子|墙上|地板|身上)(潮乎乎|湿漉漉|湿哒哒|黏糊糊)的", "(潮得都发霉了|墙都冒水珠了|又返潮了|湿气好重)", "湿度(太高了|有点大)"]
    negative: ["<here><dont><so>(潮|湿)", "潮得(受不了|衣服都晾不干)", "<here>不够干爽"]
    forbid: ["湿度(别|不用)再(降|调低)了"]
    state: ["(在除湿吗|湿度降下来了没)"]
    report: ["梅雨天我们家天天除湿", "现在不潮了"]
  home_purify:
    do: ["(净化|换一下)[{room}[的]]空气", "给{room}(通风|换气|排烟|除味)", "把(烟味|油烟|异味)(排出去|抽走)"]
    say: ["(通通风|换换气|散散味|来点新鲜空气)<end>"]
    complain: ["<here><too>(闷|呛|臭|难闻)", "<here>(一股怪味|烟味好重|全是油烟|空气好差|乌烟瘴气的)"]
    negative: ["<here>(不透气|空气不好|空气不流通)", "闷得透不过气"]
    forbid: ["{room}就不用(通风|换气)了"]
    state: ["{room}今天通过风了吗"]
  home_set_temperature:
    do: ["把<ac>[的温度](调到|设为|开到|打到|设置成|定在){temperature}", "把[{room}]温度(调到|调成|设到|升到|降到){temperature}", "把{heater:device}(设到|调到){temperature}"]
    say: ["<ac>[开]{temperature}[就行]", "温度{temperature}", "{temperature}就(行|好|可以)"]
    negative: ["不要{temperature}，调成{temperature}"]
    forbid: ["<ac>(别|不能)开到{temperature}"]
    state: ["<ac>(是|设的是){temperature}吗"]
    report: ["我<past>把<ac>开到了{temperature}", "我们家<ac>常年{temperature}"]
  home_set_brightness:
    do: ["把[<lamp>[的]|屏幕]亮度(调到|设为|调成|设置成)({percentage}|{number})", "把<lamp>(调到|开到){percentage}[的亮度]"]
    say: ["[<lamp>]亮度({percentage}|{number})"]
    state: ["<lamp>亮度是{percentage}吗"]
    report: ["我平时亮度只开{percentage}"]
  home_set_volume:
    do: ["把<vol>(调到|设为|调成|开到|设置为)({percentage}|{number})", "(设置|调整)音量(到|为){number}"]
    say: ["[{loudspeaker:device}]音量[到]({percentage}|{number})[就行]"]
    state: ["<vol>现在是{number}吗"]
    report: ["<who>看电视音量都开到{number}"]
  home_set_speed:
    do: ["把({fan:device}|<wind>)(调到|开到|设为|换成){number}档", "把风速设(为|成){percentage}"]
    say: ["{fan:device}[开]{number}档", "{number}档风<end>"]
    state: ["{fan:device}开的是{number}档吗"]
    report: ["我睡觉{fan:device}都开{number}档"]
  home_set_color:
    do: ["把<lamp>[的颜色](调成|换成|变成|设为|改成)({color}|{light_tone})", "(换|切换到){light_tone}"]
    say: ["<lamp>(换个颜色|变{color}|要{light_tone})", "来点{color}的灯光"]
    complain: ["(灯光|这光)(太黄了|太白了|惨白惨白的|颜色好难看)"]
    negative: ["不要{light_tone}，换个颜色"]
    forbid: ["{lamp:device}的颜色(别换|不用改)"]
    state: ["<lamp>现在是(什么颜色|{light_tone}吗)"]
    report: ["<who>把{lamp:device}弄成了{color}"]
  home_set_mode:
    do: ["把(<ac>|{fan:device})(调成|切换到|设为|改成|换到){climate_mode:mode}[模式]", "(开启|切到|用){climate_mode:mode}模式"]
    say: ["<ac>[开]{climate_mode:mode}[模式]", "换{climate_mode:mode}<end>"]
    negative: ["不是{climate_mode:mode}，要{climate_mode:mode}"]
    forbid: ["{climate_mode:mode}模式(就别开了|先不用)"]
    state: ["<ac>现在是(什么模式|{climate_mode:mode}吗)"]
    report: ["我晚上一般开{climate_mode:mode}模式"]
  home_swing:
    do: ["(打开|开启)[{fan:device}[的]](摇头|摆风|扫风|上下扫风|左右摆风)", "让{fan:device}(摇头|转着吹|往上吹)", "(调整|换个)风向"]
    say: ["{fan:device}(摇头|摆起来|左右扫风)"]
    complain: ["风(一直|老是)(对着我|冲着头|朝一个地方)吹"]
    negative: ["(别|不要)(对着我|冲着人|对着脸|直)吹"]
    state: ["{fan:device}在(摇头|扫风)吗"]
  home_scene_start:
    do: ["(开启|启动|进入|切换到|执行){home_scene:scene}(模式|场景)", "把{room}(切到|设成){home_scene:scene}模式"]
    say: ["{home_scene:scene}(模式|场景)[走起|安排上]", "来个{home_scene:scene}(模式|的氛围)"]
    forbid: ["{home_scene:scene}模式(先别开|今天不用开)"]
    state: ["现在是{home_scene:scene}模式吗", "{home_scene:scene}场景(开了没|会开哪些设备)"]
    report: ["{home_scene:scene}模式是<who>设的"]
  home_query_reading:
    do: ["(查一下|看看|测一下|报一下)[{room}[的]|室内]{home_reading:reading}"]
    ask: ["[现在](<here>|室内){home_reading:reading}[是](多少|怎么样)", "<here>[现在](几度|多少度|有多热|有多冷)", "<here>(冷不冷|热不热|潮不潮|干不干|空气好吗)", "{room}[的]{home_reading:reading}(高不高|正常吗|超标了没)", "(这个月|今天|昨天)家里用了多少(电|水|度电|燃气)"]
  home_query_device:
    do: ["(查一下|看看|检查)<dev>[的](状态|运行情况)"]
    ask: ["<dev>(现在什么状态|在线吗|正常吗|是开还是关)", "<here>(还有哪些|有几个|有什么)(灯|设备|电器)(开着|没关)", "<ac>(现在|设的|开的)(多少度|几度)", "<vol>[现在]是多少", "<lamp>亮度[是]多少", "{fan:device}(现在|开的)几档", "(滤芯|滤网)(还能用多久|该换了吗)"]
