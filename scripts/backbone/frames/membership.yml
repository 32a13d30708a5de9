lists:
  membership_tier: >-
    会员 VIP 超级会员 黄金会员 钻石会员 年卡 月卡 季卡 学生会员 家庭会员 高级版 专业版
  membership_app: >-
    爱奇艺 优酷 腾讯视频 芒果TV B站 网易云音乐 QQ音乐 喜马拉雅 百度网盘 WPS 京东 美团
    饿了么 知乎 Keep 微信读书 迅雷 山姆 剪映
  membership_message: >-
    营销短信 推广邮件 活动通知 广告推送 促销消息 每周简报 上新提醒 降价提醒
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  how: "(怎么|如何|咋|要怎么|在哪[里])"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  too: "(太|也太|实在太)"
  no: "(先别|不用|先不|暂时不|不要)"
  it: "[{membership_app:app}[的]]{membership_tier}"
intents:
  membership_join:
    opposite: membership_cancel
    do:
      - "(开通|开|买|续费|订阅)<it>"
      - "把<it>(续上|开了|续{number}个月)"
    say:
      - "<it>(来一个|续一年)"
      - "我要连续包月"
    ask:
      - "<it><how>(开通|续费)"
    complain:
      - "<it>(到期|过期)了[，我还想用]"
    negative:
      - "不是会员(看不了|用不了)[，]那就开一个"
      - "别让我的会员断了"
    forbid:
      - "<it><no>(开|买|开通)"
    state:
      - "<it>(开通|续上)了(吗|没)"
      - "我是{membership_tier}吗"
    report:
      - "我<just>开了<it>"
      - "我用的是{relative}的会员"
  membership_cancel:
    opposite: membership_join
    do:
      - "(取消|退订|停掉)<it>"
      - "(关闭|关掉|取消)[{membership_app:app}的](自动续费|连续包月|自动扣款)"
      - "把(<it>|订阅)(退了|停了)"
    ask:
      - "(自动续费|连续包月)<how>(关|取消)"
    negative:
      - "<it>[我](不要了|不续了|不想用了)"
      - "(下个月|以后)(别|不要)再(扣费|扣钱|自动续)了"
      - "我没想续费[，]赶紧停掉"
    complain:
      - "<why>又自动扣了{money}会员费"
      - "这会员开着纯浪费钱"
    forbid:
      - "(<it>|自动续费)<no>(取消|停)"
      - "会员我还要接着用[，]别退"
    state:
      - "自动续费(关了吗|还开着吗|取消成功没)"
    report:
      - "<it>我<just>退订了"
  membership_benefits:
    ask:
      - "<it>(有什么权益|多少钱|什么时候到期|能几个人用|值不值)"
      - "{membership_tier}(和|跟)普通用户有啥区别"
      - "我(有多少积分|现在什么等级)"
      - "积分(能换什么|会过期吗|怎么攒)"
    do:
      - "<q>我的(积分|会员权益|会员有效期)"
    negative:
      - "开了会员<why>还是(不能免广告|没有折扣)"
      - "这次消费没给我积分"
  membership_subscribe:
    opposite: membership_unsubscribe
    do:
      - "(订阅|开启|恢复接收){membership_message}"
    say:
      - "有(活动|优惠|新品)[记得](通知我|告诉我一声|发给我)"
      - "{membership_message}发到{phone}"
    negative:
      - "我不想错过(活动|优惠)[，]有就通知我"
      - "有促销别漏了我"
    forbid:
      - "{membership_message}<no>订阅"
    state:
      - "我订阅{membership_message}了吗"
    report:
      - "我一直订着你们的{membership_message}"
  membership_unsubscribe:
    opposite: membership_subscribe
    do:
      - "(退订|屏蔽|拒收|关掉){membership_message}"
      - "把{phone}从(推广|营销)名单里(删掉|去掉)"
    negative:
      - "(别|不要|不许)再给我发{membership_message}[了]"
      - "[我]不想(收|再看到){membership_message}[了]"
      - "以后别给我打推销电话"
    complain:
      - "{membership_message}<too>(多|烦|频繁)了"
      - "一天{number}条{membership_message}[，]烦死了"
    forbid:
      - "{membership_message}<no>退订[，我还要看]"
    state:
      - "{membership_message}退订(了吗|成功没)"
    report:
      - "{membership_message}我<just>屏蔽了"
