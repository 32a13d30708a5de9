lists:
  dining_app: >-
    美团 美团外卖 饿了么 京东 淘宝
  dining_cuisine: >-
    川菜 湘菜 粤菜 东北菜 本帮菜 江浙菜 云南菜 新疆菜 日料 韩餐 西餐 泰国菜
    烧烤 自助餐 海鲜 素食 早茶 家常菜 快餐 清真菜
  dining_restaurant: >-
    海底捞 肯德基 麦当劳 必胜客 汉堡王 星巴克 瑞幸 喜茶 蜜雪冰城 茶百道 霸王茶姬 西贝
    外婆家 绿茶餐厅 全聚德 太二 老乡鸡 真功夫 萨莉亚 呷哺呷哺 杨国福 沙县小吃 南京大牌档 点都德
    陶陶居 眉州东坡 费大厨 华莱士 吉野家 和府捞面
  dining_ingredient: >-
    香菜 葱 蒜 姜 辣椒 花椒 醋 糖 冰 花生 洋葱 芝麻
    味精
rules:
  why: "(怎么|为什么|为啥|咋)"
  always: "(老是|总是|一直|经常|动不动就)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  too: "(太|也太|实在太)"
  no: "(先别|不用|先不|暂时不|不要)"
  shop: "{dining_restaurant}"
intents:
  dining_find:
    do:
      - "(找|推荐)[一]家[{poi}附近|{district}]的{dining_cuisine}[馆子|店]"
      - "找个(吃饭|聚餐|吃夜宵)的地方"
    ask:
      - "(附近|{district}|{city})(有什么好吃的|哪家{dish}正宗|哪里能吃到{dish})"
      - "有没有人均{money}(左右|以下)的{dining_cuisine}"
      - "请{relative}吃饭去哪家(好|合适)"
      - "<shop>(几点关门|评分怎么样|有什么招牌菜|要排队吗)"
    negative:
      - "不知道(中午|晚上)去哪吃"
  dining_reserve:
    opposite: dining_unreserve
    do:
      - "(订|预订|预约)[{date}][{time}]<shop>的(位子|包间|座位)"
      - "在<shop>订[一张]{number}(人桌|个人的位)"
    say:
      - "[{date}]{time}{number}位[，]留个(桌|包厢|靠窗的位置)"
      - "订(座|位|台)[，]{person}[，]电话{phone}"
      - "我们{number}个人{time}过来吃饭[，]给安排一桌"
    forbid:
      - "(位子|包间)<no>(订|约)"
    state:
      - "(位子|包间|餐厅)订(到|好)了(吗|没)"
      - "我订的是几点的桌"
    report:
      - "{relative}<just>在<shop>订了包间"
  dining_unreserve:
    opposite: dining_reserve
    do:
      - "取消[{date}|{time}]<shop>的(订位|预订)"
      - "把订的(包间|位子|那桌)(退了|取消)"
    say:
      - "(聚餐|饭局)(黄|取消)了[，]位子退了吧"
    negative:
      - "[{date}]我们不(过去|来)吃了"
      - "(包间|位子|桌子)(不用留|别留|不要)了"
      - "人凑不齐[，]订的桌用不上了"
    forbid:
      - "(订位|包间)<no>(取消|退)"
      - "我们马上到[，]位子别给别人"
    state:
      - "订位取消(了吗|掉没有)"
    report:
      - "<shop>的位子我<just>退了"
  dining_order:
    opposite: dining_cancel
    do:
      - "(点|叫|订)[{number}|一](份|个){dish}[的外卖]"
      - "在{dining_app:app}[上]点<shop>[的{dish}]"
      - "给{relative}点[一]份{dish}[送到{place}]"
      - "下单{dish}和{dish}"
    say:
      - "[给我]来{number}份{dish}[，](多放|少放){dining_ingredient}"
      - "{dish}{number}份[，](打包|{time}送到|堂食)"
      - "再(加|上)[一]个{dish}"
      - "(饿了|馋了)[，]整份{dish}"
    negative:
      - "一份{dish}[，](不要|别放|不加){dining_ingredient}"
      - "(不想|懒得)做饭[，]叫个{dining_cuisine}外卖"
    forbid:
      - "(外卖|{dish})<no>点"
      - "我吃过了[，]别点我那份"
    state:
      - "(外卖|{dish})(点|下单)了(吗|没)"
      - "这份{dish}是谁点的"
    report:
      - "我(中午|昨晚|刚)点了{dish}"
      - "{relative}<always>点外卖"
  dining_cancel:
    opposite: dining_order
    do:
      - "(取消|退掉)[刚点的](外卖|{dish})"
      - "把(<shop>那单|外卖|{dish})(退了|撤了|取消掉)"
    say:
      - "{dish}退(一份|了吧)"
      - "还没做的话就把{dish}去掉"
    negative:
      - "(外卖|{dish})[我]不(要|想要|吃)了"
      - "(让|叫)商家别(做|送)了"
      - "等不了了[，]这单外卖不用送了"
    complain:
      - "(外卖|{dish})点(错|重|多)了"
    forbid:
      - "(外卖|{dish})<no>(退|取消)"
    state:
      - "外卖(取消|退)(了吗|成功没)"
    report:
      - "商家<just>把我的外卖取消了"
  dining_hurry:
    do:
      - "催[一下|催](外卖|骑手|商家|后厨)"
      - "让骑手快点送"
    say:
      - "{dish}(快点上|麻烦快点)"
      - "催(单|菜)"
    complain:
      - "(外卖|{dish})[都]等了{duration}了"
      - "外卖(超时了|<too>慢了)"
      - "说好{time}送到[，]饭呢"
      - "骑手<always>在原地打转"
    negative:
      - "(外卖|我的餐|{dish})<why>还(没到|不来|没送来)"
      - "商家<why>还不(接单|出餐)"
    forbid:
      - "外卖<no>催[，]我不急"
    state:
      - "你催过(骑手|商家)了吗"
    report:
      - "外卖我催了两遍才送到"
  dining_food_problem:
    complain:
      - "{dish}(里有头发|里吃出虫子|是馊的|全洒了|都凉透了|咸得要命|一股怪味|分量少得可怜)"
      - "点的{dish}[，]送来的是{dish:received}"
      - "外卖(少了|漏了)[一份]{dish}"
      - "吃完你家{dish}就拉肚子"
    negative:
      - "{dish}(没熟|不新鲜|根本没法吃)"
      - "(说了|备注了)不要{dining_ingredient}还是放了"
      - "[外卖]没给(筷子|餐具|吸管|勺子)"
    ask:
      - "餐(送错|洒)了(怎么赔|怎么办|找谁)"
    do:
      - "(反馈|上报)[一下]{dish}的(质量|卫生)问题"
