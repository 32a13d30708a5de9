lists:
  bank_name: >-
    工行 建行 农行 中行 交行 招行 工商银行 建设银行 农业银行 中国银行 交通银行 招商银行
    邮储银行 浦发 中信 光大 民生银行 兴业银行 平安银行 广发 华夏银行 北京银行 农商行
  bank_card: >-
    银行卡 储蓄卡 借记卡 信用卡 工资卡 副卡 白金卡
  bank_wallet: >-
    微信 支付宝 云闪付 花呗 余额宝 微信零钱 数字人民币
  bank_loan: >-
    房贷 车贷 消费贷 经营贷 装修贷 助学贷款 公积金贷款 信用贷
  bank_limit: >-
    信用卡额度 转账限额 单日限额 单笔限额 取现额度 支付限额 消费额度 花呗额度
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  how: "(怎么|如何|咋|要怎么|在哪[里])"
  can: "(能|可以)"
  why: "(怎么|为什么|为啥|咋)"
  always: "(老是|总是|一直|经常|动不动就)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  too: "(太|也太|实在太)"
  bit: "(点|一点|一些|些)"
  no: "(先别|不用|先不|暂时不|不要)"
  card: "({bank_card}|{bank_name}[的]卡|我的{bank_card}|尾号{number}的卡)"
intents:
  bank_balance:
    do:
      - "<q>(<card>|{bank_wallet}|账户)[的]余额"
    ask:
      - "(<card>|{bank_wallet}|账上)[里](还有多少钱|还剩多少|够不够{money})"
      - "我(还有|一共有)多少(存款|钱)"
      - "可用余额是多少"
    say:
      - "[{bank_card}]余额[查询]"
    negative:
      - "不知道卡里还剩几个钱"
  bank_statement:
    do:
      - "(<q>|打印|导出)[{date}|上个月|最近]的(流水|交易明细|消费记录|信用卡账单)"
    ask:
      - "(这个月|{date})我(花|刷)了多少[钱]"
      - "(工资|{person}转的{money})到账了(吗|没)"
      - "本期账单(多少|出了吗)"
      - "<card>最近有哪些(支出|进账)"
      - "{date}扣的{money}是什么钱"
    negative:
      - "我想不起来这笔{money}花哪了"
  bank_transfer:
    do:
      - "给({person}|{relative})(转|打|汇){money}"
      - "[从<card>|用{bank_wallet}]转{money}(给{person}|到{bank_name:to_bank})"
      - "把{money}(转|划|打)到{relative}(卡上|账户)"
    say:
      - "(转账|汇款)[，]{money}[，]收款人{person}"
      - "{relative}等着用钱[，]转{money}过去"
      - "{money}转到卡号{code}"
    forbid:
      - "(这笔钱|给{person}的{money})<no>(转|打)"
      - "等我确认了再转账"
    state:
      - "给({person}|{relative})的钱(转|打)(了吗|过去没有)"
      - "我上次给{person}转了多少"
    report:
      - "{relative}<just>给我转了{money}"
      - "我每个月给{relative}打{money}"
  bank_freeze:
    opposite: bank_unfreeze
    do:
      - "(冻结|挂失|锁定|停用)<card>"
      - "把<card>(冻结|挂失|锁上|停掉|冻上)"
    say:
      - "<card>(赶紧|马上|先)(冻结|挂失)"
      - "紧急挂失"
    complain:
      - "<card>(丢了|被偷了|被人捡走了|让人拿走了)"
      - "钱包掉了[，]卡都在里面"
      - "卡号和密码被骗子套走了"
    negative:
      - "<card>(不见了|找不到了|不知道丢哪了)"
      - "别让任何人再刷我这张卡"
    forbid:
      - "<card><no>(冻结|挂失)"
      - "我再找找[，]先别挂失"
    state:
      - "<card>(冻结|挂失)(了吗|成功没有)"
      - "是谁给我的卡办的挂失"
    report:
      - "那张卡我<just>挂失了"
      - "{relative}去年挂失过一次卡"
  bank_unfreeze:
    opposite: bank_freeze
    do:
      - "(解冻|解挂|解锁|恢复使用)<card>"
      - "(解除|撤销|取消)<card>的(冻结|挂失|限制)"
      - "把<card>(解冻|解开|恢复正常)"
    say:
      - "卡(找到|找着|找回来)了[，](解挂|恢复)一下"
      - "<card>解冻"
    complain:
      - "<card>(被冻结|被锁|被风控|被限制交易)了"
      - "密码输错三次[，]卡锁住了"
      - "账户还冻着[，]我急着用钱"
    negative:
      - "卡没丢[，]不用再冻着了"
      - "<card>冻住了[，](取不了钱|刷不了|转不出去)"
      - "别再锁着我的卡了"
    forbid:
      - "<card><no>(解冻|解挂)"
      - "卡还没找到[，]继续冻着"
    state:
      - "<card>(解冻|解挂)了(吗|没有)"
    report:
      - "我<just>去柜台把卡解冻了"
  bank_limit_up:
    opposite: bank_limit_down
    do:
      - "(提高|调高|上调|提升|增加){bank_limit}[到{money}]"
      - "把{bank_limit}(提到|涨到|升到|调高到){money}"
      - "申请(提额|临时额度)"
    say:
      - "{bank_limit}(高|大|往上调)<bit>"
      - "给我(涨涨|提提|加点)额度"
    complain:
      - "{bank_limit}<too>(低|少|小|抠)了"
      - "额度才{money}[，]够干啥的"
      - "一转账就提示超限"
      - "额度<always>刷爆"
      - "用卡这么多年额度还是这么点"
    negative:
      - "{bank_limit}(不够|不够用|根本不够花)"
      - "别把额度卡得这么死"
      - "{bank_limit}不要这么低"
      - "额度<why>一直不涨"
    forbid:
      - "{bank_limit}<no>(提|调高)"
      - "我不需要提额"
    state:
      - "{bank_limit}(提|涨|调高)了(吗|没)"
    report:
      - "银行<just>给我提了额"
  bank_limit_down:
    opposite: bank_limit_up
    do:
      - "(降低|调低|下调|减少){bank_limit}[到{money}]"
      - "把{bank_limit}(降到|压到|减到|调低到){money}"
      - "申请降额"
    say:
      - "{bank_limit}(低|小|往下调)<bit>"
      - "给我把额度(收一收|砍一半)"
    complain:
      - "{bank_limit}<too>(高|大|多)了"
      - "额度这么高[，]我怕被盗刷"
      - "额度一大我就乱花钱"
      - "一天能转{money}[，]太危险了"
    negative:
      - "(用不了|不需要|不想要)这么(高|多|大)的额度"
      - "{bank_limit}(不要|别设)那么高"
      - "额度太高我不放心"
    forbid:
      - "{bank_limit}<no>(降|调低)"
      - "别给我降额"
    state:
      - "{bank_limit}(降|调低)了(吗|没)"
      - "谁把我的额度降了"
    report:
      - "我<just>把{bank_limit}调低了"
  bank_repay:
    do:
      - "还[{money}](信用卡|花呗|{bank_loan})"
      - "把(这期账单|信用卡|{bank_loan})(还了|还清|结清)"
      - "用<card>还款{money}"
    say:
      - "(全额|最低|提前)还款"
      - "账单先还{money}"
    ask:
      - "(信用卡|{bank_loan})(<how>还|哪天还款|最低还多少)"
    negative:
      - "这个月的信用卡还没还[，]现在还上"
      - "不想逾期[，]把欠款清了"
    forbid:
      - "(信用卡|{bank_loan})<no>还"
    state:
      - "这个月(信用卡|{bank_loan})还(了吗|过没有)"
    report:
      - "{bank_loan}我<just>还清了"
  bank_loan:
    do:
      - "(申请|办|咨询)[{money}的]{bank_loan}"
    ask:
      - "{bank_loan}(利率多少|要什么条件|多久放款|最多能贷多少|能贷几年)"
      - "贷{money}分{number}期[，]每月还多少"
      - "没有(抵押|社保|工作)能贷款吗"
    say:
      - "手头紧[，]想(借|贷){money}"
    forbid:
      - "{bank_loan}<no>(办|申请)"
      - "我不需要贷款"
    report:
      - "{relative}在{bank_name}办了{bank_loan}"
  bank_dispute:
    complain:
      - "<card>被盗刷了{money}"
      - "同一笔(扣|收)了我两次[钱]"
      - "莫名其妙[被]扣了{money}"
      - "卡在我身上[，]却在{country}有消费"
    negative:
      - "这笔{money}不是我(刷|花|付)的"
      - "我没买东西<why>扣钱了"
      - "{date}那笔交易我不认"
    do:
      - "(申诉|拒付|核实){date}那笔(扣款|可疑交易)"
    ask:
      - "被(多扣|盗刷)的钱<can>追回来吗"
  bank_payment_failed:
    complain:
      - "(支付|付款|刷卡|转账)<always>失败"
      - "{bank_wallet}一付款就(报错|转圈|提示交易异常)"
      - "钱扣了[，]订单还显示待付款"
    negative:
      - "[用{bank_wallet}](付不了款|支付不成功|钱付不出去)"
      - "卡里有钱却(刷不了|扣不了款)"
      - "(付款码|支付页面)(打不开|出不来|扫不上)"
    ask:
      - "<why>(支付|交易)(失败|被拒)[了]"
      - "付款失败了怎么办"
