lists:
  errand: >-
    吃药 喝水 开会 起床 睡觉 取快递 接孩子 送孩子上学 交房租 还信用卡 交电费 交水费 交话费 买菜 做饭 关火 收衣服 晾衣服 倒垃圾 遛狗 喂猫 浇花
    打卡 写周报 交作业 背单词 练琴 跑步 健身 量血压 测血糖 去医院复查 打疫苗 带伞 带钥匙 带身份证 充电 抢票 订机票 订蛋糕 买礼物 还书 洗车
    挪车 加油 续保险 报销 寄合同 回邮件 给客户回电话 看球赛 看直播 敷面膜 泡脚 理发 取钱 还房贷 换滤芯 备份文件 出门 赶高铁 上网课 点外卖 滴眼药水
  calendar_event: >-
    会议 例会 周会 晨会 部门会议 项目评审 电话会议 视频会议 面试 培训 客户拜访 饭局 聚餐 约会 体检 家长会 同学聚会 生日派对 婚礼 团建 年会
    发布会 答辩 考试 讲座 瑜伽课 钢琴课 私教课 牙医预约 产检 复盘会 述职 签约仪式 路演 需求讨论会 董事会 羽毛球局 下午茶 彩排
  recurrence: 每天 工作日 周末 每周一 每周二 每周三 每周四 每周五 每周六 每周日 周一到周五 每个工作日
  list_name: 购物清单 待办 待办事项 待办清单 采购单 行李清单 愿望清单 买菜清单 任务列表 年货清单
  list_item: 牛奶 鸡蛋 面包 大米 酱油 醋 盐 食用油 纸巾 洗衣液 牙膏 牙刷 洗发水 垃圾袋 电池 苹果 香蕉 西红柿 土豆 猪肉 啤酒 酸奶 猫粮 尿不湿 口罩 充电器 雨伞 感冒药 茶叶 保鲜膜
rules:
  when: "[{date}]{time}"
  clock: "(闹钟|闹铃)"
  the_alarm: "({date}|{time}|{date}{time}|起床)的<clock>"
  timer: "(计时器|倒计时|定时器)"
  event: "[{date}的|{time}的]{calendar_event:event}"
  reminder: "{errand:task}的提醒"
  booked: "(<the_alarm>|<event>|<reminder>|<clock>)"
  bit: "(一点|点|一些|些|点儿)"
intents:
  organizer_set_alarm:
    opposite: organizer_cancel_alarm
    do: ["(定|设|上|订|设置|加)[一]个<when>的<clock>", "(在<when>|<when>|{duration}后)(叫我起床|叫醒我|喊我起来|叫我)", "把<clock>(定在|设到|上到)<when>", "(设|定)个{recurrence}{time}的<clock>"]
    say: ["<when>[的]<clock>", "<clock>[，]<when>", "我(睡|眯){duration}，到点叫我", "我<when>得起来，记得喊我"]
    negative: ["别让我睡过头，{time}叫我", "我怕起不来，定个{time}的<clock>"]
    forbid: ["{date}(就不用|先别)(定|设)<clock>", "我没让你定<clock>"]
    state: ["<the_alarm>(定了吗|设好了没|定上没有)", "这个<clock>是谁定的"]
    report: ["我(已经|自己)定了{time}的<clock>", "{relative}每天定好几个<clock>"]
  organizer_cancel_alarm:
    opposite: organizer_set_alarm
    do: ["(取消|删除|删掉|关掉)<the_alarm>", "把<the_alarm>(取消|删掉|去掉|关掉)", "(清空|删除)(所有|全部)<clock>"]
    say: ["<the_alarm>(删了|取消|撤了|关了)[吧]", "{date}放假，<clock>取消"]
    negative: ["<the_alarm>(不要了|不用了|用不着了)", "{date}(不用|别)叫我[起床]了"]
    forbid: ["<the_alarm>(别删|不要取消|留着别动)"]
    state: ["<the_alarm>(取消了吗|删了没|是谁关的)"]
    report: ["<the_alarm>我已经删了"]
  organizer_silence_alarm:
    do: ["(停止|停掉|按掉)<clock>", "停止响铃"]
    say: ["(我醒了|起来了|知道了)，<clock>(停|关了)吧", "<clock>停"]
    complain: ["<clock>(吵死了|怎么还在响|响半天了)"]
    negative: ["[<clock>](别|不要)再(响|闹|叫)了", "别响了"]
    report: ["早上<clock>被我按掉了"]
  organizer_snooze:
    do: ["过{duration}再(叫|喊|提醒)我", "让<clock>{duration}后再响"]
    say: ["[让我]再(睡|躺|眯)({duration}|一会儿|会儿)", "(稍后提醒|等会儿再响|贪睡)"]
    negative: ["(不想起|起不来)，{duration}后再叫"]
  organizer_query_alarm:
    do: ["(看看|查一下|列出)[我的|所有]<clock>"]
    ask: ["我(定|设)了(几个|哪些|几点的)<clock>", "{date}(有<clock>吗|的<clock>是几点|几点叫我)", "下一个<clock>(几点响|是什么时候|还有多久)", "<clock>(定的|设的)几点"]
  organizer_earlier:
    opposite: organizer_later
    do: ["把<booked>(提前|提早|往前调|往前挪|调早){duration}", "把<booked>提前到{time}", "把<booked>(调|改|排)早<bit>"]
    say: ["<booked>[再](早|提前|往前)<bit>", "(早|提前){duration}(叫|提醒)我", "能不能[再]早<bit>", "<event>赶早吧"]
    complain: ["({time}|这个时间|这个点)(太晚了|有点晚|太迟了|也太晚了吧)", "<booked>(定|排)得太(晚|迟|靠后)了", "那么晚，黄花菜都凉了"]
    negative: ["{time}(就来不及了|我怕赶不上)，早<bit>", "[<booked>](别|不要)(那么|这么|太)晚", "我等不到{time}", "不是推迟，是提前"]
    forbid: ["<booked>(不用|别|不能)提前"]
    state: ["<event>(提前了吗|是不是提前了|为什么提前)"]
    report: ["上次的{calendar_event:event}提前了{duration}"]
  organizer_later:
    opposite: organizer_earlier
    do: ["把<booked>(推迟|延后|往后推|往后挪|调晚|顺延){duration}", "把<booked>(推迟|延|推)到{time}", "把<booked>(调|改|排)晚<bit>"]
    say: ["<booked>[再](晚|迟|往后)<bit>", "(晚|推迟){duration}(叫|提醒)我", "能不能[再]晚<bit>", "<event>(往后推推|缓一缓|延期)"]
    complain: ["({time}|这个时间|这个点)(太早了|有点早|也太早了吧)", "<booked>(定|排)得太(早|靠前)了", "那么早谁起得来"]
    negative: ["{time}我(起不来|还没下班|到不了)，晚<bit>", "[<booked>](别|不要|不用)(那么|这么|太)早", "不着急，往后放放", "不是提前，是推迟"]
    forbid: ["<booked>(不用|别|不能)再(推迟|往后推|延)了"]
    state: ["<event>(推迟了吗|是不是延期了|为什么推迟)"]
    report: ["上次的{calendar_event:event}推迟了{duration}"]
  organizer_reschedule:
    do: ["把<booked>(改到|改成|挪到|换到|调到)<when>", "(修改|调整)<booked>的时间", "把{calendar_event:event}从{time:old_time}改到{time}"]
    say: ["<booked>(改{time}|换个时间)", "{calendar_event:event}改{date}吧"]
    complain: ["<event>跟别的事(冲突|撞)了"]
    negative: ["不是{time:old_time}，是{time}，改一下", "{date}我没空，{calendar_event:event}换一天"]
    forbid: ["<booked>的时间(别改|不要动)"]
    state: ["<event>(改时间了吗|改到几点了)"]
    report: ["{person}把{calendar_event:event}改到{date}了"]
  organizer_set_timer:
    opposite: organizer_cancel_timer
    do: ["(计时|倒计时|定时){duration}", "(设|定|开)[一]个{duration}的<timer>", "(开始计时|打开秒表)", "给<timer>(加|延长){duration}"]
    say: ["{duration}(倒计时|计时)[开始]", "掐个表，{duration}", "(煮面|蒸蛋|敷面膜|泡茶){duration}，到了告诉我"]
    forbid: ["(先别|还不用)开始计时"]
    state: ["(在计时吗|<timer>开始了没)"]
    report: ["我刚才定了{duration}的<timer>"]
  organizer_cancel_timer:
    opposite: organizer_set_timer
    do: ["(取消|停止|关掉|暂停|删除)[{duration}的]<timer>", "把<timer>(停掉|取消|清零)"]
    say: ["<timer>(停|关了|取消)[吧]"]
    negative: ["(不用|别)再计时了", "<timer>不要了"]
    forbid: ["<timer>(别停|不要取消)"]
    state: ["<timer>(停了吗|取消了没)"]
  organizer_query_timer:
    do: ["(看看|查一下)<timer>还剩多久"]
    ask: ["<timer>还(有|剩)(多久|几分钟|多长时间)", "(时间到了吗|计时多久了|到点了没)", "{duration}到了(吗|没)", "现在有几个<timer>"]
  organizer_set_reminder:
    opposite: organizer_cancel_reminder
    do: ["(<when>|{date}|{duration}后|{recurrence}{time})提醒我{errand:task}", "提醒我[<when>]{errand:task}", "(设|加|建)[一]个[<when>]<reminder>", "(每隔{duration}|到家后|到公司时)(提醒|叫)我{errand:task}"]
    say: ["我<when>要{errand:task}，(到时候|记得)(提醒我|说一声|叫我)", "{errand:task}的事{date}提醒我一下"]
    negative: ["别让我忘了[{date}]{errand:task}", "<when>提醒我(别|不要)忘记{errand:task}", "我怕记不住，{time}提醒我{errand:task}"]
    forbid: ["{errand:task}就不用设提醒了"]
    state: ["<reminder>(设了吗|加上没有)", "你会提醒我{errand:task}吗"]
    report: ["{relative}(老是|昨天)提醒我{errand:task}", "<reminder>我自己设好了"]
  organizer_cancel_reminder:
    opposite: organizer_set_reminder
    do: ["(取消|删除|删掉|关掉)(<reminder>|{date}的提醒|所有提醒)", "把<reminder>(取消|去掉|删掉)"]
    say: ["<reminder>(删了|取消|撤了)[吧]"]
    complain: ["天天提醒我{errand:task}，烦死了"]
    negative: ["(不用|别|不要)再提醒我{errand:task}了", "<reminder>(不要了|不需要了)"]
    forbid: ["<reminder>(别删|不要取消|得留着)"]
    state: ["<reminder>(取消了吗|怎么没了)"]
    report: ["<reminder>我昨天删了"]
  organizer_query_reminder:
    do: ["(看看|查一下|念一下)[{date}的|我的]提醒[事项]"]
    ask: ["[我]{date}有(什么|哪些|几个)提醒", "<reminder>是(几点|什么时候|哪天)", "我让你提醒我(什么|啥)来着", "我是不是有什么事忘了"]
  organizer_add_event:
    opposite: organizer_cancel_event
    do: ["(安排|添加|新建)[一个]<when>的{calendar_event:event}", "把<event>(加到|记到|写进)(日历|日程)[里]", "约{person}<when>(开会|见面|吃饭)", "在日历上(记一下|标上){date}的{calendar_event:event}"]
    say: ["<when>[在{place}]有个{calendar_event:event}，(记一下|加个日程)", "新日程[，]<when>{calendar_event:event}"]
    forbid: ["{date}(别|不要)给我(排会|安排事情)", "<event>先不用加日程"]
    state: ["<event>(加到日历了吗|排上了没)"]
    report: ["{person}已经安排好<event>了", "我昨天参加了{calendar_event:event}"]
  organizer_cancel_event:
    opposite: organizer_add_event
    do: ["(取消|推掉|删除)<event>", "把<event>(取消|从日历里删掉|推掉)", "清空{date}的(日程|安排)"]
    say: ["<event>(取消|推了|删了)[吧]"]
    negative: ["<event>我(不去了|去不了了|不参加了)[，删掉吧]"]
    forbid: ["<event>(别取消|不能推|照常，不用删)"]
    state: ["<event>(取消了吗|是不是取消了|是谁取消的)"]
    report: ["上周的{calendar_event:event}临时取消了"]
  organizer_query_calendar:
    do: ["(看看|查一下|说说)[我]{date}的(日程|安排|行程)"]
    ask: ["[我]{date}有(什么|啥|哪些)(安排|事|会|日程)", "我<when>(有空吗|有没有事|忙不忙)", "{calendar_event:event}(是几点|在哪|是哪天|有谁参加|几点结束)", "(下一个|接下来的)(会|日程|安排)是什么", "我(哪天|什么时候)有空", "我跟{person}约的(几点|哪天)"]
  organizer_add_note:
    do: ["(记一下|记下|记录一下)[，]{clause:note}", "(新建|写)[一]条(笔记|备忘|便签)[，{clause:note}]", "在(备忘录|笔记|记事本)里(写上|记上){clause:note}"]
    say: ["{clause:note}，(记下来|记到备忘录)", "备忘[，]{clause:note}"]
    forbid: ["这(句|个)(不用|别)记"]
    state: ["刚才那(句|条)记(下来了吗|上没有)"]
    report: ["我习惯把事情记在备忘录里"]
  organizer_add_item:
    opposite: organizer_remove_item
    do: ["把{list_item:item}[和{list_item:item}](加到|加进|放进|写到)(购物清单|清单|采购单)[里]", "(在|往){list_name:list}里(加上|添加){list_item:item}", "把{errand:item}(加到|列入)待办"]
    say: ["{list_name:list}[再]加(个|上|一项){list_item:item}", "{list_item:item}也(记上|加上)"]
    negative: ["{list_item:item}(没了|不多了|不够了)，加到清单里"]
    forbid: ["{list_item:item}(不用|先别)加"]
    state: ["{list_item:item}(加到清单了吗|记上了没)"]
    report: ["{relative}往{list_name:list}里加了{list_item:item}"]
  organizer_remove_item:
    opposite: organizer_add_item
    do: ["把{list_item:item}从{list_name:list}里(删掉|去掉|划掉|移除)", "(清空|删除){list_name:list}", "把{errand:item}(标记为完成|勾掉)", "删掉(上一条|{date}的)(笔记|备忘)"]
    say: ["{list_item:item}(买好了|家里有了)，(划掉|删了)[吧]"]
    negative: ["(清单里的{list_item:item}不要了|{list_item:item}不用买了，去掉)"]
    forbid: ["{list_name:list}(别清空|不要删)"]
    state: ["{list_item:item}(划掉了吗|是谁删的)"]
    report: ["{list_name:list}我昨天清过了"]
  organizer_query_list:
    do: ["(念一下|看看|打开)[我的]({list_name:list}|备忘录|笔记)"]
    ask: ["{list_name:list}(里|上)[都|还]有(什么|啥|几项)", "我还(要买什么|有什么没做|有哪些待办)", "{list_name:list}里有{list_item:item}吗", "我{date}(记了什么|的笔记写了啥)"]
