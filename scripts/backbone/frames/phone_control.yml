lists:
  phone_setting: >-
    蓝牙 WiFi wifi 无线网 热点 个人热点 移动数据 流量 飞行模式 勿扰模式 免打扰 省电模式 深色模式 夜间模式 护眼模式 定位 GPS NFC 手电筒
    自动旋转 自动亮度 振动 消息通知 数据漫游 5G 自动更新 云同步 指纹解锁 人脸解锁 悬浮窗 分屏 录屏 来电拦截 呼叫转移 青少年模式 按键音 息屏显示
  phone_look: 壁纸 桌面壁纸 锁屏壁纸 主题 铃声 来电铃声 提示音 字体 输入法 表盘
rules:
  bit: "(一点|点|一些|些|点儿)"
  view: "(字|字体|字号|文字|图标|画面|图片|地图|页面|窗口)"
  setting: "[手机[的]]{phone_setting:setting}"
intents:
  phone_control_setting_on:
    opposite: phone_control_setting_off
    do: ["(打开|开启|启用|开一下)<setting>", "把<setting>(打开|开起来|开开)"]
    say: ["<setting>(开一下|打开|开开)[吧]", "开(个|下){phone_setting:setting}"]
    negative: ["{phone_setting:setting}(没开|别关着了)，开一下"]
    forbid: ["<setting>(先别|不用|不要)开", "我没让你开{phone_setting:setting}"]
    state: ["<setting>(开着吗|开了没|是不是开着|在哪里开)"]
    report: ["我(一直|平时|整天)开着{phone_setting:setting}", "{phone_setting:setting}我刚打开了"]
  phone_control_setting_off:
    opposite: phone_control_setting_on
    do: ["(关闭|关掉|禁用|停用)<setting>", "把<setting>(关掉|关上|关一下)", "断开(蓝牙|WiFi|热点)"]
    say: ["<setting>(关了|关一下|关掉)[吧]"]
    complain: ["{phone_setting:setting}(一直开着太费电了|怎么还开着)"]
    negative: ["{phone_setting:setting}(不用了|不需要了|别开着了)"]
    forbid: ["<setting>(先别|不能|不要)关"]
    state: ["<setting>(关了吗|关没关|是谁关的|怎么关)"]
    report: ["我睡前都会关{phone_setting:setting}", "{phone_setting:setting}早就关了"]
  phone_control_open_app:
    opposite: phone_control_close_app
    do: ["(打开|启动|进入|运行|点开|切到){app}", "把{app}(打开|调出来|点开)"]
    say: ["{app}(打开|开一下)", "(进|上|开)[一]下{app}"]
    forbid: ["{app}(先别|不用)打开"]
    state: ["{app}(开着吗|在运行吗)", "我今天用了多久{app}"]
    report: ["我(刚才|天天|很少)(用|打开){app}"]
  phone_control_close_app:
    opposite: phone_control_open_app
    do: ["(关闭|退出|关掉|强制停止){app}", "把{app}(关掉|退掉|从后台划掉)"]
    say: ["{app}(关了|退了|退出)[吧]"]
    negative: ["{app}(不看了|不用了)，(退了|关了)吧", "别让{app}在后台跑了"]
    forbid: ["{app}(先别|不要)(关|退)"]
    state: ["{app}(退出了吗|关了没)"]
    report: ["{app}我已经退了"]
  phone_control_install:
    opposite: phone_control_uninstall
    do: ["(下载|安装|装一个|下一个){app}", "把{app}(装上|下载下来|装回来)"]
    say: ["{app}(装一下|下一个)"]
    negative: ["手机上(没有|还没装){app}，装一个"]
    forbid: ["{app}(就别|不用|不许)(装|下载)"]
    state: ["{app}(装好了吗|下完了没|装过吗)"]
    report: ["{relative}给我装了{app}"]
  phone_control_uninstall:
    opposite: phone_control_install
    do: ["(卸载|删除|卸掉|移除){app}", "把{app}(卸载掉|删掉|卸掉)"]
    say: ["{app}(卸了|删了)[吧]"]
    complain: ["{app}太占(地方|内存)了，留着干嘛"]
    negative: ["{app}(我不要了|不想留了|再也不用了)"]
    forbid: ["{app}(千万别|不能|先不要)(删|卸载)"]
    state: ["{app}(卸载了吗|是谁删的)", "卸载{app}会丢数据吗"]
    report: ["我上个月就把{app}卸了"]
  phone_control_bigger:
    opposite: phone_control_smaller
    do: ["把<view>(放大|调大|弄大)[<bit>]", "(放大|调大)<view>", "把镜头拉近"]
    say: ["<view>[再]大<bit>", "[再](放大|拉近)[<bit>]", "换大号字"]
    complain: ["<view>(太小了|有点小|好小|小得可怜)", "字(跟蚂蚁似的|密密麻麻的|小得要用放大镜)"]
    negative: ["<view>(不够大|别这么小|小得看不清)", "这么小的字我看不见"]
    forbid: ["<view>(别|不用)再放大了"]
    state: ["<view>是最大了吗"]
    report: ["{relative}手机的字调得特别大"]
  phone_control_smaller:
    opposite: phone_control_bigger
    do: ["把<view>(缩小|调小|弄小)[<bit>]", "(缩小|调小)<view>", "把镜头拉远"]
    say: ["<view>[再]小<bit>", "[再](缩小|拉远)[<bit>]", "换小号字"]
    complain: ["<view>(太大了|有点大|好大|大得吓人)", "<view>都超出屏幕了"]
    negative: ["<view>(不够小|别这么大|不用那么大)", "太大了，一屏(放不下|显示不全)"]
    forbid: ["<view>(别|不用)再缩小了"]
    state: ["<view>是最小了吗"]
    report: ["<view>我刚才缩小过了"]
  phone_control_change_look:
    do: ["(换个|更换|换一下){phone_look:setting}", "把{phone_look:setting}(换掉|改回默认)", "把系统语言(改成|切换到){language}"]
    say: ["{phone_look:setting}换一个"]
    complain: ["这个{phone_look:setting}(太土了|我都腻了)"]
    negative: ["我不喜欢这个{phone_look:setting}"]
    forbid: ["{phone_look:setting}(别换|不要动)"]
    state: ["{phone_look:setting}是谁换的"]
  phone_control_clean_up:
    do: ["(清理|清一下|清除)(内存|缓存|垃圾|后台|{app}的缓存)", "给手机(加速|腾点空间)"]
    say: ["(缓存|后台|垃圾)清一清"]
    complain: ["手机(太卡了|卡死了|内存满了|越来越慢了|反应好慢)"]
    negative: ["(内存|存储空间)(不够了|不足)"]
    forbid: ["(缓存|后台)先别清"]
    state: ["(缓存|垃圾)清(完了吗|了多少)"]
  phone_control_restart:
    do: ["(重启|重新启动)[一下](手机|平板|电脑|路由器|系统)", "把(手机|平板|电脑)关了再开"]
    say: ["[手机|电脑]重启[一下|试试]"]
    forbid: ["(手机|电脑)(先别|不能)重启"]
    state: ["(手机|电脑)上次重启是什么时候"]
    report: ["(手机|电脑)(昨晚自己|我已经)重启过了"]
  phone_control_query:
    do: ["(查一下|看看)(手机电量|存储空间|系统版本|手机型号)"]
    ask: ["(手机|耳机|手表|平板)还(有|剩)多少电", "(电量|内存|存储空间)还剩多少", "(手机|耳机)(充满了吗|还能用多久|在充电吗)", "现在连的是哪个(WiFi|网|蓝牙)", "哪个(应用|软件)最(耗电|占空间)", "系统是(什么版本|最新的吗)"]
