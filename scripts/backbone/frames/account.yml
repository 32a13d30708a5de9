lists:
  account_password: >-
    密码 登录密码 支付密码 交易密码 查询密码 服务密码
  account_link: >-
    手机号 邮箱 微信 银行卡 支付宝 QQ 苹果账号
rules:
  how: "(怎么|如何|咋|要怎么|在哪[里])"
  why: "(怎么|为什么|为啥|咋)"
  always: "(老是|总是|一直|经常|动不动就)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
  it: "(账号|账户|我的号|{app}账号)"
  it_new: "(账号|账户|{app}账号)"
intents:
  account_register:
    opposite: account_delete
    do:
      - "(注册|创建|申请|开)[一]个[新]<it_new>"
      - "用{phone}注册"
    ask:
      - "(新用户|{app})<how>注册"
      - "注册要(实名|手机号)吗"
    negative:
      - "我还没有账号[，想弄一个]"
    forbid:
      - "账号<no>注册"
    state:
      - "{phone}注册过(吗|没有)"
    report:
      - "我<just>注册了{app}"
  account_delete:
    opposite: account_register
    do:
      - "(注销|永久删除|销掉)<it>"
      - "把<it>[和个人信息](注销|彻底删了|销了)"
    say:
      - "销户"
      - "<it>注销一下"
    ask:
      - "<it><how>注销"
    negative:
      - "<it>[我](不要了|再也不用了|不想留了)[，删掉吧]"
    forbid:
      - "<it><no>(注销|删)"
      - "我只是退出登录[，]不是要销号"
    state:
      - "<it>注销(了吗|成功没)"
    report:
      - "那个号我<just>注销了"
  account_password_reset:
    do:
      - "(重置|找回|重设)[{app}的]{account_password}"
    complain:
      - "{account_password}[我](忘了|忘记了|给忘干净了)"
      - "<always>提示{account_password}错误"
    negative:
      - "{account_password}(想不起来|不记得|记不清)了"
      - "试了好几个密码都不对"
    ask:
      - "忘记{account_password}(怎么办|咋整|怎么找回)"
    forbid:
      - "{account_password}<no>重置[，我想起来了]"
    state:
      - "{account_password}重置(好了吗|成功没)"
    report:
      - "我<just>找回了{account_password}"
  account_password_change:
    do:
      - "(修改|更改|换|改)[一下]{account_password}"
      - "把{account_password}(改了|换掉|换个新的)"
    ask:
      - "{account_password}<how>(改|修改)"
    complain:
      - "{account_password}(太简单了|被{relative}知道了|用太久了)"
    negative:
      - "现在的{account_password}不(安全|好记)"
      - "不想用这个密码了"
    forbid:
      - "{account_password}<no>(改|换)"
    state:
      - "{account_password}(改了吗|上次是什么时候改的)"
    report:
      - "我每隔{duration}换一次密码"
  account_login_problem:
    negative:
      - "(<it>|{app})(登不上|登录不了|进不去|上不去)[了]"
      - "[{phone}]收不到(验证码|短信验证码)"
      - "人脸(识别|验证)<always>(过不了|不通过)"
      - "换了手机就没法登录"
    complain:
      - "登录<always>(失败|超时|报错|转圈)"
      - "验证码等了{duration}还没影"
      - "刚登上就被踢下线"
    ask:
      - "<why>登录(失败|异常)"
      - "登不进去(怎么办|是什么原因)"
    do:
      - "(解决|排查)[一下]登录(问题|故障)"
    report:
      - "昨天登不上[，]今天好了"
  account_stolen:
    complain:
      - "<it>(被盗了|被人盗了|让人黑了)"
      - "有人在{city}登[录]了我的号"
      - "别人拿我的号(到处借钱|乱发广告)"
    negative:
      - "(这次登录|改密码的|那条消息发的人)不是我"
      - "我没操作[，]绑定手机却被换了"
    do:
      - "(找回|申诉|追回)被盗的账号"
    ask:
      - "号被盗了(怎么办|还能找回来吗)"
    report:
      - "{relative}的{app}以前被盗过"
  account_bind:
    opposite: account_unbind
    do:
      - "[给<it>](绑定|关联|绑|添加){account_link}"
      - "把{account_link}(绑上|绑到账号上)"
    ask:
      - "{account_link}<how>绑[定]"
    negative:
      - "我还没绑{account_link}[，]绑一下"
    forbid:
      - "{account_link}<no>绑[定]"
    state:
      - "我绑{account_link}了(吗|没有)"
      - "账号绑的是哪个{account_link}"
    report:
      - "{account_link}我<just>绑好了"
  account_unbind:
    opposite: account_bind
    do:
      - "(解绑|解除绑定|移除)[原来的|旧]{account_link}"
      - "把{account_link}(解绑|从账号上去掉)"
      - "(取消|解除)和{account_link}的(关联|绑定)"
    ask:
      - "{account_link}<how>解绑"
    negative:
      - "不想[再]绑着{account_link}了"
      - "那个{account_link}我不用了[，]别再关联了"
    complain:
      - "{account_link}绑错[号]了"
    forbid:
      - "{account_link}<no>解绑"
    state:
      - "{account_link}解绑(了吗|成功没)"
    report:
      - "我<just>解绑了{account_link}"
