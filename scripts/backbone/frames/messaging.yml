lists:
  contact_name: >-
    老王 老李 老张 老刘 老陈 小王 小李 小张 小赵 小周 小美 小明 小红 阿强 阿杰 阿珍 丽丽 婷婷 娜娜 涛哥 强哥 芳姐 红姐 王总 李总 陈总 张经理
    刘主任 赵老师 孙医生 周律师 吴师傅 郑会计 黄教练 马阿姨 杨叔 老板 领导 房东 物业 班主任 快递员 司机 中介 前台 闺蜜 室友 大鹏 佳佳 Lucy David Amy Tony
  message_kind: 短信 微信 消息 信息 语音 私信 留言
  mail_subject: 周报 会议纪要 请假申请 报价单 合同 项目进度 发票 简历 季度总结 出差安排 面试通知 预算 设计稿 付款通知 培训资料 年会方案
rules:
  who: "({person:contact}|{relative:contact}|{contact_name:contact})"
  msg: "{message_kind:kind}"
intents:
  messaging_call:
    opposite: messaging_hang_up
    do: ["给<who>(打电话|打个电话|去个电话|回个电话|打个视频|拨过去)", "(打电话给|打给|呼叫|致电|联系一下)<who>", "(拨打|拨|打){phone}", "(拨通|拨打)<who>的(电话|手机|号码)", "(重拨|回拨)(刚才的号码|上一个电话)", "跟<who>(视频|通个话|语音通话)"]
    say: ["<who>的电话(打一下|拨一下)", "(接通|call一下)<who>", "(打回去|再打一遍|重拨)"]
    negative: ["<who>没接，再打一次", "不是<who>，是打给<who>"]
    forbid: ["<who>那边(先别|不用)打电话", "太晚了，别给<who>打了", "我没让你打电话"]
    state: ["我(今天|昨天)给<who>打过电话吗", "<who>的电话打通了没"]
    report: ["我(刚|昨天|已经)给<who>打过[电话]了", "<who>(老是|天天)给我打电话"]
  messaging_answer:
    do: ["(接|接听|接一下)[<who>的]电话", "把电话(接起来|接通)", "用(免提|耳机)接"]
    say: ["(接|接吧|接听|快接|接一下)"]
    negative: ["别挂，我(要|来)接"]
    state: ["<who>的电话(接了吗|是谁接的)"]
    report: ["我刚接了<who>一个电话"]
  messaging_hang_up:
    opposite: messaging_call
    do: ["(挂断|挂掉|拒接|掐掉)[<who>的]电话", "结束通话", "把电话(挂掉|按掉)"]
    say: ["(挂了|挂断|拒接|挂掉|摁掉)[吧]"]
    negative: ["[这个电话][我](不接|不想接|不方便接)"]
    forbid: ["[电话](先别|不要|不许)挂"]
    state: ["电话(挂了吗|怎么断了)"]
    report: ["<who>把我电话挂了"]
  messaging_send:
    do: ["给<who>发(条|个|一条)<msg>[[，]说{clause:message}]", "发<msg>(给|告诉)<who>[，]{clause:message}", "(告诉|通知|转告)<who>{clause:message}", "跟<who>说[一声]{clause:message}", "回复<who>[说]{clause:message}", "把(这张照片|我的位置|这个链接)(发|转发)给<who>"]
    say: ["<msg>发给<who>，内容是{clause:message}", "回(他|她)[一句]{clause:message}", "问[一]下<who>(到哪了|几点回来|吃饭了没)"]
    negative: ["告诉<who>我(不去了|不回家吃饭了|来不了|别等我了)", "<msg>没发出去，重发一下"]
    forbid: ["这条<msg>(先别|不用|不要)发", "这事别告诉<who>"]
    state: ["给<who>的<msg>(发了吗|发出去没有|发成功了吗)"]
    report: ["我(已经|刚)给<who>发过<msg>了", "<who>从来不回<msg>"]
  messaging_recall:
    do: ["撤回(刚才的|上一条|发给<who>的)<msg>", "把那条<msg>(撤回|撤掉|收回来)"]
    say: ["[快|赶紧]撤回", "发错(了|人了|群了)[，撤回]"]
    negative: ["那条不该发，撤了"]
    forbid: ["那条(不用|别)撤回"]
    state: ["(撤回成功了吗|还能撤回吗)"]
    report: ["<who>撤回了一条消息"]
  messaging_read:
    do: ["(读|念|看)一下[<who>的|最新的|未读]<msg>", "把<who>发的<msg>(念出来|读给我听)"]
    ask: ["有没有(新|新的|未读)<msg>", "<who>(说什么了|发了啥|回我了吗|回消息没)", "(谁|刚才谁)给我发<msg>了", "我有几条<msg>没看", "验证码是多少"]
    forbid: ["<msg>(别|不要)念出来"]
    report: ["<who>的<msg>我看过了"]
  messaging_call_log:
    do: ["(查一下|看看|打开)[{date}的](通话记录|未接来电)"]
    ask: ["(刚才|{date})(谁|有谁)(给我打电话了|来过电话)", "有(没有|几个)未接(来电|电话)", "<who>(打过电话来吗|几点打来的)", "我跟<who>(通话了多久|上次通话是什么时候)"]
  messaging_send_email:
    do: ["给<who>(发|写|回)[一]封邮件[，说{clause:message}]", "把{mail_subject:subject}(用邮件发给|抄送给|发邮件给)<who>", "把这封邮件转发给<who>", "写封关于{mail_subject:subject}的邮件"]
    say: ["邮件发<who>，(主题|标题)[是|写]{mail_subject:subject}"]
    forbid: ["(这封|{mail_subject:subject}的)邮件(先别|不用)发"]
    state: ["给<who>的邮件(发了吗|发出去没)"]
    report: ["{mail_subject:subject}我{date}已经发邮件了"]
  messaging_check_email:
    do: ["(查|看|收)一下[{date}的|新]邮件", "(找|搜)一下{mail_subject:subject}的邮件"]
    ask: ["(有新邮件吗|邮箱里有几封未读|收件箱有什么)", "<who>(给我发|回)邮件了(吗|没)", "{mail_subject:subject}的邮件(到了吗|是谁发的|写了什么)"]
  messaging_delete:
    do: ["(删除|删掉|清空)[<who>的](<msg>|邮件|聊天记录|通话记录)", "把<who>从(通讯录|联系人)里删掉"]
    say: ["(这条<msg>|这封邮件|<who>的号码)删了[吧]"]
    negative: ["这些(邮件|<msg>)(不要了|没用了|不用留)"]
    forbid: ["<who>的(<msg>|邮件|号码)(别删|不能删)"]
    state: ["(聊天记录|那封邮件)(删了吗|是谁删的)"]
    report: ["我不小心把<who>的<msg>删了"]
  messaging_add_contact:
    do: ["把{phone}存(成|为)<who>", "(新建|添加)联系人{person:contact}[，电话{phone}]", "把<who>(加到|存进)通讯录", "把<who>的(号码|电话)改成{phone}"]
    say: ["存[一]下<who>的(号|电话)[，]{phone}"]
    forbid: ["这个号(不用|别)存"]
    state: ["<who>的号(存了吗|存上没有)"]
    report: ["<who>的电话我早存了"]
  messaging_find_contact:
    do: ["(查|找)一下<who>的(电话|号码|联系方式|邮箱)"]
    ask: ["<who>[的](电话|手机号|邮箱|号码)是(多少|什么|啥)", "{phone}是谁[的号]", "通讯录里有<who>吗", "怎么联系<who>"]
  messaging_block:
    opposite: messaging_unblock
    do: ["(拉黑|屏蔽)(<who>|{phone}|这个号码)", "把(<who>|{phone})(拉黑|加入黑名单)"]
    complain: ["这个号(天天骚扰我|老打来推销，烦死了)"]
    negative: ["我(不想|再也不要)(接到|收到)<who>的(电话|消息)", "别让这个号再打进来"]
    forbid: ["<who>(别|不能)拉黑"]
    state: ["<who>在黑名单里吗"]
    report: ["<who>把我拉黑了"]
  messaging_unblock:
    opposite: messaging_block
    do: ["把(<who>|{phone})(移出黑名单|从黑名单放出来)", "(取消|解除)对<who>的(屏蔽|拉黑)"]
    negative: ["(别再|不用再)屏蔽<who>了"]
    forbid: ["先别把<who>放出黑名单"]
    state: ["<who>解除屏蔽了吗"]
