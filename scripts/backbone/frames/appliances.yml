lists:
  cleaning_robot: 扫地机器人 扫地机 机器人 拖地机器人 扫拖机器人 拖地机 扫地僧
  cooker: 电饭煲 电饭锅 压力锅 高压锅 电炖锅 烤箱 蒸箱 蒸烤箱 微波炉 空气炸锅 电磁炉 电陶炉 养生壶 炒菜机 电蒸锅 电饼铛
  cooked_food: 米饭 粥 小米粥 八宝粥 排骨 鸡汤 银耳汤 鸡翅 红薯 蛋挞 披萨 面包 蛋糕 馒头 包子 鸡蛋 玉米 牛肉 鱼 饺子 剩饭 南瓜 土豆 虾
  brewed_drink: 咖啡 美式 拿铁 浓缩咖啡 卡布奇诺 豆浆 米糊 花茶 红茶 果汁 奶昔
  washer: 洗衣机 洗衣机 滚筒洗衣机 烘干机 干衣机 洗烘一体机 洗碗机
  wash_program: 快洗 标准 轻柔 羊毛 大件 混合 强力 除菌 节能 婴儿服 羽绒 真丝 棉麻 夜间洗 高温煮洗
  laundry_item: 衣服 脏衣服 床单 被套 毛衣 羽绒服 袜子 毛巾 衬衫 校服 外套 牛仔裤 内衣 枕套
  fridge_zone: 冰箱 冷藏室 冷冻室 变温室 冰柜 酒柜 保鲜层
rules:
  robot: "{cleaning_robot:device}"
  machine: "({cooker:device}|{washer:device})"
  bit: "(一点|点|一些|些|点儿)"
  clean: "(打扫|清扫|扫|拖|清洁)"
intents:
  appliances_clean:
    opposite: appliances_dock
    do: ["<clean>一下({room}|地|全屋|地板)", "让<robot>[去]<clean>{room}", "把{room}[的地](扫|拖|打扫)(一遍|干净|一下)", "启动<robot>", "(开始|继续)(扫地|拖地|清扫)"]
    say: ["<robot>(出来干活|开工|去扫地)[了|吧]", "{room}(扫一扫|拖一拖|再扫一遍)", "{time}(扫|拖){room}", "先扫{room}再拖{room}"]
    complain: ["[{room}]地(上|板)(太脏了|好脏|全是灰|都是头发|到处是猫毛|一堆瓜子壳)", "{room}(脏死了|该扫了)"]
    negative: ["{room}(没扫干净|好几天没拖了)[，再去弄一下]", "地不干净，拖一下"]
    forbid: ["{room}(就不用|先别|不要)(扫|拖)了", "<robot>今天别(出来|启动)"]
    state: ["{room}(扫过了吗|拖了没|扫完没有)", "<robot>(扫到哪了|还要扫多久|今天扫了多大面积)"]
    report: ["{room}我(自己|已经)拖过了", "<robot>每天{time}扫一遍"]
  appliances_dock:
    opposite: appliances_clean
    do: ["让<robot>(回去充电|回基站|回充|回去)", "(结束|停止)(清扫|扫地|拖地)", "把<robot>(叫回去|召回)"]
    say: ["<robot>(回家|回充|收工|回去充电|歇着)[吧]", "就扫到这[儿]吧"]
    complain: ["<robot>(老撞我的脚|转来转去烦死了|电量太低了)"]
    negative: ["(别|不用|不要)[再](扫|拖)了[，回去吧]", "<robot>快没电了"]
    forbid: ["<robot>先别回(去|基站)"]
    state: ["<robot>(回去了吗|在充电吗|充满了没)"]
    report: ["<robot>(刚才|已经)自己回去了"]
  appliances_cook:
    do: ["用{cooker:device}(做|热一下){cooked_food:food}", "把{cooker:device}(预热|加热)到{temperature}", "把{cooked_food:food}(加热|热|保温){duration}", "预约{time}(煮饭|煮粥|煲汤)", "(启动|打开){cooker:device}", "烤(鸡翅|红薯|蛋挞){duration}"]
    say: ["{cooker:device}(开始工作|定时{duration})", "烤箱{temperature}{duration}", "{cooked_food:food}(热一热|再热{duration})", "把饭(煮|焖|蒸)上"]
    complain: ["{cooked_food:food}(都凉了|还是冰的|还是生的)"]
    negative: ["{cooked_food:food}(还没熟|没热透)，再来{duration}"]
    forbid: ["{cooked_food:food}(先别|不用)热", "{cooker:device}先不要启动"]
    state: ["{cooked_food:food}(热上了吗|做上了没)", "{cooker:device}(预约了吗|在加热吗)"]
    report: ["我(昨天|中午)用{cooker:device}做了{cooked_food:food}", "饭{relative}已经煮上了"]
  appliances_heat_up:
    opposite: appliances_heat_down
    do: ["把火[力](开大|调大|加大)[<bit>]", "(加大|调高)[电磁炉的]火力", "(转|换成|改)大火"]
    say: ["火[再](大|旺|猛)<bit>", "大火(收汁|烧开)"]
    complain: ["火(太小了|有点小|太弱了)", "这点火得烧到什么时候"]
    negative: ["火[力]不够[大|旺]", "火(别|不要)这么小", "锅半天都不热"]
    forbid: ["火(别|不用)再开大了"]
    state: ["火(开到最大了吗|调大了没)"]
  appliances_heat_down:
    opposite: appliances_heat_up
    do: ["把火[力](关小|调小|减小)[<bit>]", "(减小|调低)[电磁炉的]火力", "(转|换成|改)(小火|文火)"]
    say: ["火[再](小|弱)<bit>", "小火慢炖"]
    complain: ["火(太大了|有点大|太旺了|太猛了)", "(快|要)(糊了|烧焦了|溢出来了|扑锅了|烧干了)"]
    negative: ["火(别|不要|不用)(这么|那么)(大|旺)", "别烧糊了，火小点"]
    forbid: ["火(别|不用)再关小了"]
    state: ["火(关小了吗|是最小了吗)"]
  appliances_brew:
    do: ["(做|打|煮|来)[一]杯{brewed_drink:drink}", "(烧|烧一壶|烧点)(水|开水|热水)", "把水(烧开|烧到{temperature})", "(接|出){number}毫升(温水|热水|冰水)"]
    say: ["{brewed_drink:drink}来{number}杯[，浓一点|，淡一点]", "{time}把{brewed_drink:drink}做好"]
    negative: ["没(热水|开水)了，烧一壶"]
    forbid: ["{brewed_drink:drink}(先别|不用)做了", "水就不用烧了"]
    state: ["水(烧开了吗|开了没)", "{brewed_drink:drink}在做了吗"]
    report: ["我每天早上都喝一杯{brewed_drink:drink}", "水我刚烧过"]
  appliances_wash:
    do: ["(洗|烘干|甩干|漂洗)一下{laundry_item:item}", "用{wash_program:mode}(模式|程序)洗{laundry_item:item}", "(启动|开一下){washer:device}", "把{laundry_item:item}(洗一遍|烘干|脱水)", "预约{time}(洗衣服|洗碗)"]
    say: ["洗衣机{wash_program:mode}[模式]", "{laundry_item:item}放进去了，(开始洗|洗)吧", "把(碗|{laundry_item:item})洗了"]
    complain: ["{laundry_item:item}(还是湿的|上面还有泡沫)"]
    negative: ["{laundry_item:item}没洗干净，再洗一遍"]
    forbid: ["{laundry_item:item}(先别洗|不能烘干|不用脱水)"]
    state: ["{laundry_item:item}(洗了吗|洗上了没|是谁洗的)"]
    report: ["{laundry_item:item}我昨天洗过了", "{relative}都是手洗{laundry_item:item}"]
  appliances_pause:
    opposite: appliances_resume
    do: ["(暂停|停止|停掉)(<machine>|<robot>)", "把<machine>(停一下|暂停|停下来)", "(中止|暂停)(洗涤|烘干|加热|烹饪)"]
    say: ["<machine>(先停一下|暂停|停)", "等等，还有件衣服要放"]
    negative: ["(先别|不要再)(洗|烤|煮|加热|烘)了", "<machine>别(工作|运行)了"]
    forbid: ["<machine>(别停|不要暂停|不能停)"]
    state: ["<machine>(停了吗|怎么停了|是谁暂停的)"]
    report: ["<machine>刚才(自己停了|被我暂停了)"]
  appliances_resume:
    opposite: appliances_pause
    do: ["让(<machine>|<robot>)(继续|接着)(工作|运行)", "(继续|恢复)(洗涤|烘干|加热|烹饪)"]
    say: ["[好了，](接着|继续)(洗|烤|煮|烘)[吧]", "<machine>继续"]
    negative: ["<machine>别停着了"]
    forbid: ["<machine>先别继续"]
    state: ["<machine>(又开始|恢复)运行了吗"]
  appliances_query_progress:
    do: ["(看看|查一下)<machine>[的](剩余时间|进度)"]
    ask: ["<machine>(还要|还剩|还有)(多久|几分钟|多长时间)", "{laundry_item:item}(洗好|洗完|烘干)了(吗|没|没有)", "{cooked_food:food}(好了吗|熟了没|什么时候好|还得等多久)", "<machine>(几点|啥时候)(结束|完事)", "<machine>(到哪一步了|结束了吗)"]
  appliances_query_fridge:
    do: ["(看看|查查){fridge_zone:device}里有什么"]
    ask: ["{fridge_zone:device}里还有(什么|啥|{cooked_food:food}吗)", "{fridge_zone:device}(现在几度|温度是多少)", "冰箱里(什么|哪些东西)快过期了", "{cooked_food:food}在冰箱里放了几天了"]
