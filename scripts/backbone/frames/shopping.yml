lists:
  shopping_site: >-
    淘宝 天猫 京东 拼多多 唯品会 苏宁易购 抖音商城 闲鱼 得物 亚马逊 官网
  shopping_size: >-
    S码 M码 L码 XL XXL 均码 大号 中号 小号 加大码 36码 38码
    40码 42码 43码
  shopping_coupon: >-
    优惠券 满减券 代金券 红包 折扣码 新人券 运费券 消费券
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
  it: "({product}|[我]买的{product}|这个{product}|东西)"
  order: "(订单|这单|订单{code}|{product}的订单|刚下的单|{date}那单)"
intents:
  shopping_search:
    do:
      - "[在{shopping_site}[上]](搜|找|看看)[{money}(以内|左右)的]{product}"
      - "(推荐|挑)(一款|几款|个)(好用|便宜|销量高|性价比高)的{product}"
      - "逛逛{brand}的旗舰店"
    ask:
      - "[你们|店里](有没有|卖不卖){product}"
      - "{product}(哪个牌子好|买哪款划算|怎么选)"
      - "{brand}(有什么新品|最近出了啥)"
      - "送{relative}[的话]买什么{product}好"
      - "有[没有]{color}的同款吗"
    negative:
      - "不知道{product}该买哪(个|种|款)"
  shopping_product_info:
    ask:
      - "[这个|这款]{product}(多少钱|什么材质|是正品吗|有现货吗|什么时候补货|保修多久|包邮吗|尺寸多大|哪里产的)"
      - "{shopping_size}(还有吗|有货没|偏大还是偏小)"
      - "这[一]款有(几个颜色|{color}的吗)"
      - "这两款{product}有(什么|啥)(区别|不一样)"
      - "(发|寄)到{province}运费多少"
    do:
      - "<q>{product}的(价格|库存|参数|评价)"
    negative:
      - "{color}的<why>(没货了|拍不了)"
  shopping_buy:
    opposite: shopping_cancel
    do:
      - "[在{shopping_site}[上]](买|下单|拍|购买)[{number}(件|份)]{product}"
      - "把(购物车里的东西|这个{product})(买了|拍下|结算了)"
      - "给{relative}网购[一]些{product}"
    say:
      - "{product}[给我]来{number}(件|份)"
      - "就(要|买)(这个|{color}的|{ordinal}个)[，]下单吧"
      - "上次那个{product}再来一单"
      - "{color}{shopping_size}[，]拍一件"
    negative:
      - "家里没{product}了[，]下单买点"
      - "不(挑|看)了[，]就买这个"
    forbid:
      - "{product}<no>(买|下单)"
      - "我再(看看|想想)[，]先别拍"
    state:
      - "{product}(买|下单|拍)了(吗|没|没有)"
      - "这个{product}是谁下的单"
    report:
      - "{relative}<just>买了{product}"
      - "我(一般|都)在{shopping_site}买{product}"
  shopping_cancel:
    opposite: shopping_buy
    do:
      - "(取消|撤销|关闭)<order>"
      - "把<order>(取消|撤了|作废|取消掉)"
    say:
      - "<order>取消一下"
      - "趁还没发货[，]给我撤单"
      - "我反悔了[，]这单算了"
    complain:
      - "{product}(拍错|下错单|买重|拍多)了"
      - "(手滑|孩子乱点|一不小心)下了一单"
    negative:
      - "{product}[我](不想要|不买|不需要)了[，别发货了]"
      - "<order>(别|不用|不要)发[货]了"
      - "再不发货我就不要了[，]直接取消吧"
    forbid:
      - "<order><no>取消"
      - "东西我还要[的][，]别关订单"
    state:
      - "<order>取消(了吗|成功没有)"
      - "<order><why>被取消了"
    report:
      - "<order>我<just>取消了"
      - "超时没付款[，]系统把订单关了"
  shopping_hurry:
    opposite: shopping_hold
    do:
      - "催[一下](发货|卖家|仓库)"
      - "(加急|优先|尽快)(发出|处理)<order>"
    say:
      - "<it>(急用|等着用)[，]快点发"
      - "今天(务必|一定要)给我发出来"
      - "能不能早<bit>发货"
    complain:
      - "下单都{duration}了还是待发货"
      - "[你们]发货<too>(慢|磨蹭|拖拉)了"
      - "说好{date}发的[，]货呢"
    negative:
      - "<it><why>还(不|没)发[货]"
      - "到底发不发货[啊]"
      - "别再拖了[，]赶紧发"
      - "付了钱一直没动静"
    forbid:
      - "(发货|卖家)<no>催"
    state:
      - "你催过(卖家|仓库)了吗"
    report:
      - "我催了一次卖家就发货了"
  shopping_hold:
    opposite: shopping_hurry
    do:
      - "(推迟|延迟|延后)[到{date}]发货"
      - "把<order>(压|缓|留)到{date}再发"
    say:
      - "<it>晚<bit>再发"
      - "等我{date}回来再发货"
      - "过{duration}再寄"
    negative:
      - "{date}之前(别|不要)发货"
      - "<it>先别(发|寄)[，]家里没人"
      - "不用那么早发货"
    complain:
      - "{date}就发货<too>早了"
      - "现在发过来我还在外地呢"
    forbid:
      - "发货<no>(推迟|延后)[，照常发]"
    state:
      - "延迟发货(备注|登记)上了吗"
    report:
      - "上回我让卖家晚发了几天"
  shopping_return:
    do:
      - "(退掉|退|退回)[我买的]{product}"
      - "申请(退货|退货退款|七天无理由退货)"
      - "把{product}(退了|退回去)"
    say:
      - "[{product}]退货[退款]"
      - "退钱"
      - "东西你们拿回去[，]钱还我"
    ask:
      - "{product}<how>退[货]"
      - "(拆封|用过|吊牌剪)了还<can>退吗"
      - "退货(运费谁出|寄到哪里)"
    negative:
      - "{product}(收到了不喜欢|不好用|不合适|跟图片不一样)[，](想退|不要了|退了吧)"
      - "不(换|修)了[，]直接退"
    complain:
      - "这{product}买得真后悔[，]想退"
    forbid:
      - "{product}<no>退[，我留着用]"
      - "我不退货了"
    state:
      - "退货申请(通过|提交)了(吗|没)"
    report:
      - "那个{product}我<just>退了"
      - "{relative}买东西老爱退货"
  shopping_exchange:
    do:
      - "把(这件|这双|收到的这个)换成({color}的|{shopping_size})"
      - "申请换货"
      - "(换|调换)[一]个新的{product}"
    say:
      - "{shopping_size:old_size}换{shopping_size:new_size}"
      - "给我换(大|小)一(号|码)"
      - "{product}重新发个好的来换"
    complain:
      - "(衣服|鞋|裤子|尺码)(买大了|买小了|太紧了|太肥了|短了一截|挤脚)"
      - "我要的{color}[，]你们发成{color:received}了"
    negative:
      - "(衣服|鞋子|裤子)(穿不上|不合身|码数不对)"
      - "我不退[，]就想换一个"
    forbid:
      - "{product}<no>换[货]"
    state:
      - "换的货(发|寄)了(吗|没)"
    report:
      - "{product}<just>换过一次货"
  shopping_damaged:
    complain:
      - "<it>(收到就是坏的|有质量问题|有瑕疵|像是假货|是别人用过的|一股怪味|被压坏了)"
      - "(打开|拆开)(包裹|箱子)[，]{product}(是坏的|少了一件|脏兮兮的)"
      - "{product}才用{duration}就坏了"
      - "买了{number}件只收到一件"
    negative:
      - "<it>(根本不能用|和描述不符|不是正品)"
      - "(赠品|配件|说明书)没(发|给|看到)"
      - "发来的不是我买的{product}"
    ask:
      - "{product}(坏了|有问题|少发了)你们(怎么处理|管不管|赔不赔)"
    do:
      - "(反馈|登记){product}的(质量问题|破损情况)"
  shopping_refund_status:
    do:
      - "<q>[<order>的]退款(进度|状态|记录)"
    ask:
      - "[我的]退款(什么时候到账|到哪一步了|退到哪里了|要几天)"
      - "{product}的钱退了(吗|没有)"
      - "退的{money}是原路返回吗"
    complain:
      - "货退回去{duration}了[，]钱还没影"
      - "退款<always>显示处理中"
      - "退款少了{money}"
    negative:
      - "(退款|退的钱)<why>还(没到|不到账)"
      - "显示退款成功可我没收到钱"
    report:
      - "退款<just>到账了"
  shopping_address:
    do:
      - "把(收货地址|<order>的地址)(改成|改到|换成){place}"
      - "(修改|更换)(收货地址|收件人|收货电话)"
      - "把收件人改成{person}"
    say:
      - "改寄到{city}{district}"
      - "收货电话换成{phone}"
    complain:
      - "(收货地址|收件人|门牌号)(填|写|选)错了"
      - "下单用成(老|以前的|公司的)地址了"
    negative:
      - "别(寄|送)到{place:old_address}了[，]送{place:new_address}"
      - "收货地址不对"
    forbid:
      - "[收货]地址<no>改"
    state:
      - "地址改(过来|好)了(吗|没)"
    report:
      - "收货地址我<just>改过了"
  shopping_invoice:
    do:
      - "(开|补开|重开)[一张|个](发票|电子发票|专票|普票|增值税发票)"
      - "给<order>开票"
    say:
      - "发票抬头写{person}"
      - "我要报销[，]来张{money}的发票"
    ask:
      - "发票<how>(开|申请|下载)"
      - "你们<can>开(专票|纸质发票)吗"
    negative:
      - "(包裹里|你们)没给发票"
      - "我还没拿到发票"
    forbid:
      - "发票<no>开"
      - "我不需要发票"
    state:
      - "发票开(好|出来)了(吗|没)"
    report:
      - "发票我<just>交给财务了"
  shopping_discount:
    do:
      - "(领|领取|找)[一]张{shopping_coupon}"
      - "<q>我的{shopping_coupon}"
    ask:
      - "[现在|{date}]有(什么优惠|活动吗|{shopping_coupon}吗)"
      - "{product}(能便宜点吗|打折吗|多买有优惠吗)"
      - "{shopping_coupon}(怎么用|能叠加吗|什么时候过期)"
    complain:
      - "{product}<too>贵了[，]给点优惠"
      - "结账时{shopping_coupon}是灰的"
    negative:
      - "{shopping_coupon}<why>(用不了|领不到|没抵扣)"
