lists:
  historic_figure: 孔子 老子 孟子 庄子 秦始皇 刘邦 项羽 韩信 汉武帝 司马迁 张骞 曹操 刘备 关羽 诸葛亮 王羲之 李世民 武则天 玄奘 杨贵妃 包拯 岳飞 成吉思汗 朱元璋 郑和 王阳明 李时珍 康熙 乾隆 慈禧 林则徐 曾国藩 孙中山 钱学森 袁隆平 屠呦呦 杨振宁 华罗庚 牛顿 爱因斯坦 达尔文 居里夫人 爱迪生 霍金 图灵 达芬奇 梵高 毕加索 拿破仑 林肯 丘吉尔 哥伦布 苏格拉底 乔布斯 马斯克 比尔盖茨 巴菲特 雷军 任正非 马云
  concept: 黑洞 量子力学 相对论 光合作用 万有引力 温室效应 厄尔尼诺 碳中和 人工智能 区块链 云计算 大数据 元宇宙 5G 基因 DNA 干细胞 通货膨胀 GDP 复利 市场经济 勾股定理 圆周率 质数 微积分 光年 暗物质 日食 极光 潮汐 板块运动 丝绸之路 文艺复兴 工业革命 科举制度 四大发明 甲骨文 非物质文化遗产 蝴蝶效应 墨菲定律 内卷 情商 半导体 核聚变
  historic_event: 赤壁之战 官渡之战 安史之乱 贞观之治 商鞅变法 鸦片战争 甲午战争 辛亥革命 五四运动 长征 第一次世界大战 第二次世界大战 法国大革命 郑和下西洋 改革开放 香港回归 北京奥运会 阿波罗登月
  wild_animal: 大熊猫 老虎 狮子 大象 长颈鹿 企鹅 海豚 鲸鱼 鲨鱼 袋鼠 考拉 骆驼 北极熊 猫头鹰 孔雀 鳄鱼 乌龟 蜜蜂 蝴蝶 章鱼 松鼠 蝙蝠 青蛙 霸王龙
  idiom: 画蛇添足 守株待兔 刻舟求剑 掩耳盗铃 卧薪尝胆 破釜沉舟 胸有成竹 画龙点睛 对牛弹琴 塞翁失马 杯弓蛇影 叶公好龙 不耻下问 不可思议 莫名其妙 无可厚非 差强人意 一丝不苟 别出心裁 没精打采 未雨绸缪 津津有味 络绎不绝 锲而不舍 望梅止渴 纸上谈兵
  dictionary_word: 尴尬 犹豫 忐忑 踌躇 憧憬 惆怅 慷慨 谦虚 骄傲 勇敢 热闹 安静 朦胧 蜿蜒 饕餮 耄耋 斟酌 邂逅 魅力 坚持 温暖 仔细 喧嚣 璀璨
  chinese_character: 赢 鼎 藏 凹 凸 繁 疆 龘 犇 淼 鑫 懿 睿 曦 骤 馨 必 乘 鼠 舞
  source_phrase: 你好 谢谢 再见 对不起 早上好 晚安 我爱你 生日快乐 新年快乐 多少钱 洗手间在哪里 我迷路了 太贵了 我不吃辣 我听不懂 请说慢一点 很高兴认识你 今天天气很好 我要一杯咖啡 请帮我叫辆车 不用了谢谢 别担心 没关系 把门关上 打开窗户 我想退房 我要退款 现在几点了 不要加冰 苹果 图书馆 长颈鹿 星期三 飞机场 护照 发票
  english_word: apple banana hello beautiful computer library important environment necessary schedule deadline awesome restaurant umbrella elephant Wednesday thank_you good_morning how_are_you never_mind take_it_easy I_miss_you give_up
  length_unit: 米 厘米 毫米 公里 千米 英里 英尺 英寸 里 尺 寸 海里 码
  weight_unit: 克 千克 公斤 斤 两 吨 磅 盎司 毫克 克拉
  area_unit: 平方米 亩 公顷 平方公里 平方英尺
  volume_unit: 升 毫升 立方米 加仑
  currency: 人民币 美元 欧元 英镑 日元 韩元 港币 澳元 加元 新台币 泰铢 卢布 新加坡元 瑞士法郎 越南盾 美金
  ingredient: 土豆 西红柿 番茄 鸡蛋 黄瓜 茄子 白菜 青菜 菠菜 芹菜 韭菜 生菜 油麦菜 空心菜 包菜 西兰花 菜花 胡萝卜 白萝卜 莲藕 山药 红薯 芋头 南瓜 冬瓜 丝瓜 苦瓜 西葫芦 青椒 洋葱 蒜苔 豆角 豌豆 毛豆 豆芽 玉米 莴笋 竹笋 芦笋 秋葵 香菇 金针菇 杏鲍菇 木耳 银耳 海带 紫菜 豆腐 腐竹 粉丝 年糕 猪肉 五花肉 排骨 猪蹄 猪肝 里脊 牛肉 牛腩 羊肉 鸡肉 鸡翅 鸡腿 鸡胸肉 鸭肉 腊肉 香肠 鲈鱼 鲫鱼 草鱼 带鱼 三文鱼 虾 螃蟹 鱿鱼 蛤蜊 生蚝 扇贝 小米 糯米 燕麦 红豆 绿豆 花生 核桃 红枣 枸杞 蜂蜜 牛奶 酸奶 柿子 香蕉 芒果 榴莲 西瓜 菠萝 山楂 柚子 荔枝 板栗
  cuisine_style: 川菜 粤菜 湘菜 鲁菜 东北菜 江浙菜 家常菜 凉菜 下饭菜 下酒菜 素菜 快手菜 减脂餐 宝宝辅食 西餐 甜品 汤 早餐
  cooking_method: 炒 炖 蒸 煮 煎 炸 烤 红烧 凉拌 清蒸 卤
  disease: 感冒 流感 肺炎 支气管炎 哮喘 鼻炎 咽炎 扁桃体炎 中耳炎 结膜炎 干眼症 白内障 青光眼 近视 牙周炎 口腔溃疡 高血压 低血压 高血脂 糖尿病 低血糖 冠心病 心律失常 脑梗 中风 贫血 痛风 甲亢 甲减 甲状腺结节 胃炎 胃溃疡 肠胃炎 阑尾炎 痔疮 脂肪肝 乙肝 胆结石 肾结石 尿路感染 颈椎病 腰椎间盘突出 肩周炎 关节炎 类风湿 骨质疏松 腱鞘炎 湿疹 荨麻疹 带状疱疹 脚气 痤疮 水痘 手足口病 偏头痛 抑郁症 焦虑症 帕金森 阿尔茨海默病 静脉曲张 乳腺增生 中暑
  symptom: 头疼 头晕 发烧 咳嗽 嗓子疼 流鼻涕 鼻塞 打喷嚏 牙疼 胃疼 肚子疼 拉肚子 便秘 恶心 反酸 胀气 腰疼 脖子疼 膝盖疼 腿抽筋 手麻 失眠 耳鸣 眼睛干 流鼻血 掉头发 长痘 皮肤痒 心慌 口干 没胃口 睡不着 浑身没劲 打呼噜 痛经
  medicine: 布洛芬 对乙酰氨基酚 阿莫西林 头孢 阿司匹林 感冒灵 板蓝根 连花清瘟 藿香正气水 蒙脱石散 奥美拉唑 健胃消食片 氯雷他定 二甲双胍 硝苯地平 维生素C 钙片 叶酸 褪黑素 云南白药 止咳糖浆
  diet_group: 孕妇 宝宝 老人 小孩 产妇 糖尿病人 高血压患者 减肥的人 痛风患者
  search_engine: 百度 谷歌 必应 搜狗 知乎 小红书 微博 浏览器
  how_to_task: 打领带 系鞋带 去油渍 除甲醛 除水垢 养多肉 养绿萝 挑西瓜 叠衬衫 写简历 做PPT 学游泳 练字 背单词 折纸飞机 洗羽绒服 通马桶 换轮胎 拍夜景 驱蚊 包书皮 玩魔方
rules:
  check: "(查|查一下|查查|查询|搜一下|查下)"
  what: "(什么|啥)"
  how: "(怎么|怎样|如何|咋)"
  phrase: "({source_phrase}|{source_phrase}|{noun}|{clause})"
  op: "(加|减|乘|乘以|除以|加上|减去|+|-|×|÷)"
  equals: "(等于多少|等于几|是多少|得多少|得几)"
  who: "({historic_figure}|{historic_figure}|{author}|{poet})"
  star: "({singer}|{actor}|{athlete})"
intents:
  knowledge_person:
    do: ["(介绍|说|讲)一下(<who>|<star>)[这个人|的生平]", "<check>(<who>|<star>|{person})的(资料|简介|百科)"]
    ask: ["(<who>|<star>|{person})是(谁|什么人|干什么的|哪里人)", "谁是<who>", "你(知道|认识|听说过)(<who>|<star>)吗", "<star>(多大了|多高|今年几岁|是哪年出生的|结婚了吗|生日是哪天)", "<who>(是哪年出生的|有什么成就|为什么有名|做过什么)"]
  knowledge_concept:
    do: ["(解释|科普|讲|介绍)一下{concept}", "<check>({concept}|{noun})的(百科|定义|资料)"]
    ask: ["<what>(是|叫){concept}", "({concept}|{noun})[到底]是<what>[东西|意思]", "{concept}(是怎么回事|指的是什么|该怎么理解)", "{concept}(和|跟){concept}有<what>(区别|关系)", "{historic_event}(是哪一年|发生在什么时候|是怎么回事|有什么影响)", "{calendar_festival}(的由来是什么|有哪些习俗|是怎么来的)"]
    negative: ["我(不懂|不明白|搞不清)<what>是{concept}"]
    forbid: ["{concept}(就不用|别)解释了"]
    report: ["(老师|{relative})(今天|昨天)给我讲了{concept}"]
  knowledge_fact:
    do: ["<check>({country}|{province}|{city})的(人口|面积|历史)", "介绍一下{wild_animal}[的习性]"]
    ask: ["{country}的(首都是哪里|人口有多少|面积多大|官方语言是什么)", "{province}的(省会是哪|简称是什么)", "{city}(属于哪个省|的区号是多少|有什么特产)", "世界上最(高的山|长的河|大的国家|深的海|小的鸟|快的动物)是(什么|哪个)", "{wild_animal}(吃什么|能活多久|生活在哪里|怎么睡觉|有多重)", "为<what>(天是蓝的|海水是咸的|会打雷|星星会眨眼|树叶会变黄|会有四季|飞机能飞)", "(电话|电灯|飞机|造纸术|蒸汽机|电脑)是谁发明的", "(月亮|太阳|火星)离地球[有]多远"]
  knowledge_dictionary:
    do: ["(解释|查)一下({idiom}|{dictionary_word})[的意思]", "用({idiom}|{dictionary_word})造(个句|个句子|句)", "用{chinese_character}[字]组[个]词"]
    ask: ["({idiom}|{dictionary_word})[是]<what>意思", "{dictionary_word}的(近义词|反义词|拼音)是<what>", "{dictionary_word}[两个字]<how>(写|读|念)", "{chinese_character}字(怎么写|有几画|的笔顺是什么|是什么偏旁|念什么)", "{idiom}(出自哪里|有什么典故)", "(形容|表示){dictionary_word}的成语有哪些"]
  knowledge_translate:
    do: ["把<phrase>(翻译成|翻成|译成){language}", "翻译[一下](<phrase>|{english_word})", "用{language}(说|翻译)[一下]<phrase>", "把{english_word}翻[译]成中文"]
    say: ["<phrase>[，]翻译成{language}", "(中译英|翻译)[：]<phrase>"]
    ask: ["<phrase>[用]{language}<how>(说|讲|写|表达)", "{source_phrase}的{language}是<what>", "{language}[的|里]{source_phrase}<how>说", "{english_word}(是什么意思|啥意思|中文是什么|怎么读|怎么拼)"]
    negative: ["{english_word}我(看不懂|不认识)[，]翻译一下"]
    forbid: ["这(句|段)(不用|别)翻[译][了]"]
    report: ["这段话我(已经|昨天)翻译成{language}了"]
  knowledge_calculate:
    do: ["(算|计算|算一下|算算){number}<op>{number}[<equals>]", "把{number}和{number}(加|乘)起来", "(求|算){number}的(平方|平方根|立方|倒数)"]
    say: ["{number}<op>{number}[等于|=]"]
    ask: ["{number}<op>{number}[再加{number}|再除以{number}]<equals>", "{number}的({percentage}|平方|{number}次方|一半|{number}倍)是多少", "根号{number}<equals>", "{money}打(八|七五|五|九)折是多少[钱]", "{money}{number}个人(分|平摊)[，]每人多少", "{number}(和|跟){number}(哪个大|差多少)"]
    negative: ["{number}<op>{number}我(不会算|算不出来)"]
    forbid: ["(不用|别)算了[，]我知道(答案|结果)了"]
  knowledge_convert:
    do: ["把{number}{length_unit:from_unit}(换算|换|折算)成{length_unit:to_unit}", "把{number}{weight_unit:from_unit}(换算|转换)成{weight_unit:to_unit}"]
    ask: ["(一|{number}){length_unit:from_unit}(等于|是|有|合)(多少|几){length_unit:to_unit}", "(一|{number}){weight_unit:from_unit}(等于|是|相当于)(多少|几){weight_unit:to_unit}", "(一|{number}){area_unit:from_unit}(等于|是)多少{area_unit:to_unit}", "(一|{number}){volume_unit:from_unit}(等于|是)多少{volume_unit:to_unit}", "{temperature}是多少华氏度", "{duration}(是|有|等于)多少(秒|分钟)", "{weight_unit:from_unit}和{weight_unit:to_unit}<how>换算"]
  knowledge_exchange_rate:
    do: ["<check>[今天]{currency}[的]汇率", "(算算|算一下){number}{currency:from_currency}是多少{currency:to_currency}"]
    ask: ["{number}{currency:from_currency}(等于|能换|合|折合|是)多少{currency:to_currency}", "{currency:from_currency}(兑|对){currency:to_currency}[的]汇率[是]多少", "{currency}(今天|最近)(涨了吗|跌了没|什么汇率)"]
  knowledge_recipe:
    do: ["(<check>|找一下|找找){dish}的(做法|菜谱|教程|配方)", "教我(做|烧){dish}", "(说说|讲讲){dish}[是]怎么做[的]"]
    say: ["{dish}的[家常]做法", "我想(学做|学学怎么做|自己做){dish}"]
    ask: ["{dish}<how>做[才好吃|最简单]", "<how>(做|烧|弄){dish}", "做{dish}(需要|要用|得准备)(什么|哪些)(材料|食材|调料)", "{ingredient}(要|得)(煮|蒸|炖|烤)(多久|几分钟|多长时间)", "{ingredient}<how>({cooking_method}|处理|保存)", "{ingredient}(要不要|用不用)(焯水|去皮|提前泡)"]
    negative: ["我不会做{dish}[，](教教我|怎么弄)"]
    forbid: ["{dish}的做法(不用|别)(查|念)了"]
    report: ["我(昨天|中午|照着菜谱)做了{dish}", "{relative}做的{dish}(特别|最)好吃"]
  knowledge_meal_idea:
    do: ["推荐(几道|一道|几个)[简单的|好做的]{cuisine_style}", "找(几个|个)用{ingredient}做的菜"]
    ask: ["{ingredient}(能|可以)做<what>[菜|好吃的]", "(家里|冰箱里)[只]有{ingredient}和{ingredient}[，]能做<what>", "{ingredient}(和|跟|配)<what>一起(炒|炖|做)好吃", "(今晚|中午|明早|周末)做(点什么|啥)(吃|菜)[好]", "有<what>适合{diet_group}[吃]的(菜|食谱)"]
    negative: ["不知道(晚饭|中午|今天)做<what>[菜]"]
  knowledge_nutrition:
    do: ["<check>({ingredient}|{dish})的(热量|营养成分)"]
    ask: ["({ingredient}|{dish})(热量高吗|有多少卡路里|吃了会胖吗)", "(吃{ingredient}有什么好处|{ingredient}有什么营养|{ingredient}吃多了会怎样)", "{ingredient}(和|跟){ingredient}(能一起吃吗|能不能同吃)", "{diet_group}(能不能|可不可以|适不适合)吃{ingredient}", "吃<what>(补钙|补铁|补血|降火|养胃|助消化)"]
  knowledge_disease:
    do: ["<check>{disease}的(症状|病因|治疗方法|注意事项)"]
    ask: ["{disease}(有什么症状|是什么病|是怎么引起的|有哪些表现)", "{disease}<how>(治|治疗|预防|调理)", "{disease}(会传染吗|会不会遗传|能治好吗|严重吗|多久能好)", "[得了]{disease}(不能吃什么|要注意什么|有啥忌口|挂什么科)", "(血压|血糖|心率|体温|尿酸)多少算正常"]
    report: ["{relative}(有|得过|去年查出){disease}", "我的{disease}(已经好了|好多了)"]
  knowledge_symptom:
    do: ["<check>{symptom}(的原因|怎么缓解)"]
    ask: ["[我|孩子|{relative}][老是|最近总|一直]{symptom}(怎么办|咋办|是怎么回事|是什么原因)", "{symptom}(吃什么药|怎么缓解|要不要去医院|该看什么科)", "{symptom}还{symptom}[，]是不是{disease}", "{symptom}{duration}了(要紧吗|正常吗)"]
    complain: ["我(这两天|今天|最近)(老是|一直|有点){symptom}"]
    negative: ["{symptom}(一直不见好|老不好)[，]怎么办"]
  knowledge_medicine:
    do: ["<check>{medicine}的(说明书|用法用量|副作用)"]
    ask: ["{medicine}(是治什么的|有什么副作用|一天吃几次|饭前吃还是饭后吃|过期了还能吃吗)", "{medicine}(和|跟){medicine}能(一起|同时)吃吗", "{diet_group}能不能吃{medicine}", "吃了{medicine}(能喝酒吗|能不能开车|多久见效)"]
    report: ["我(早上|刚)吃过{medicine}了"]
  knowledge_web_search:
    do: ["(搜索|搜一下|搜搜|上网查一下|百度一下)({noun}|{concept}|{news_topic}|怎么{how_to_task})", "(用|打开){search_engine}(搜|搜索|查)[一下]({noun}|{news_topic}|{person})", "(搜|找)(几张|一下)({wild_animal}|{noun}|{actor})的(图片|照片)"]
    say: ["({noun}|{concept})[，](网上|上网)(搜一下|查查)"]
    ask: ["<how>{how_to_task}", "{how_to_task}有<what>(技巧|窍门|好办法)"]
    negative: ["我不会{how_to_task}[，](搜个教程|上网查查)"]
    forbid: ["({noun}|这个)(不用|别)(搜|上网查)了"]
    state: ["我(刚才|昨天)搜(了|过)<what>"]
    report: ["我在{search_engine}上(搜|查)过{noun}了"]
