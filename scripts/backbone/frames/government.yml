lists:
  government_document: >-
    身份证 护照 港澳通行证 居住证 驾驶证 行驶证 户口本 社保卡 结婚证 营业执照 房产证 出生证明
    无犯罪记录证明 老年卡 临时身份证 健康证
  government_fund: >-
    社保 公积金 医保 养老保险 失业保险 生育保险 住房公积金
  government_office: >-
    派出所 车管所 民政局 税务局 社保局 政务中心 出入境大厅 街道办 公积金中心 不动产登记中心
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  how: "(怎么|如何|咋|要怎么|在哪[里])"
  can: "(能|可以)"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
intents:
  government_document:
    do:
      - "[给{relative}](办|申请|补办|换领){government_document}"
    ask:
      - "[在{city}]办{government_document}(要带什么|需要哪些材料|要多久|多少钱|去哪里)"
      - "{government_document}<can>(异地办|网上办|代办|加急)吗"
      - "外地户口<how>办{government_document}"
    complain:
      - "[我的]{government_document}(丢了|过期了|快到期了|被洗烂了)"
    negative:
      - "{government_document}(找不到|不见)了[，]得补一个"
    forbid:
      - "{government_document}<no>(办|补办)"
    report:
      - "我<just>换了新的{government_document}"
  government_progress:
    do:
      - "<q>{government_document}的(办理|审批)进度"
    ask:
      - "[我的]{government_document}(办好了吗|下来没有|什么时候能拿|寄出了吗)"
      - "受理号{code}(批了没|到哪一步了)"
    complain:
      - "{government_document}申请交上去{duration}了[，]还在审核"
    negative:
      - "{government_document}<why>还没(下来|办好|消息)"
  government_office:
    ask:
      - "[{district}]{government_office}(几点上班|周末开门吗|中午休息吗|电话多少|要提前取号吗)"
      - "{date}{government_office}(办公|有人值班)吗"
      - "{government_document}归哪个(部门|窗口)管"
    do:
      - "<q>{government_office}的(办公时间|咨询电话)"
  government_fund:
    do:
      - "<q>我的{government_fund}(余额|缴费记录|缴费基数)"
    ask:
      - "我的{government_fund}(交了多少年|账户有多少钱|断过没有)"
      - "{government_fund}<how>从{city:origin}转到{city:destination}"
      - "自己交{government_fund}一个月多少钱"
      - "退休[后]能领多少养老金"
    negative:
      - "这个月的{government_fund}<why>没到账"
      - "不清楚单位给没给我交{government_fund}"
  government_fund_withdraw:
    do:
      - "(提取|取|申请提取)[{money}]公积金"
      - "把公积金(取|提)出来"
    say:
      - "(租房|买房|离职了)[，]想提公积金"
    ask:
      - "公积金(<how>取|一年能提几次|提取要什么条件)"
    forbid:
      - "公积金<no>(取|提)"
    state:
      - "公积金(提|取)出来了(吗|没)"
    report:
      - "我去年取过一次公积金"
  government_violation:
    do:
      - "<q>[我的车|{date}]的(违章|违法记录|罚单)"
    ask:
      - "我[的车]有(没有违章|几条违章)"
      - "驾照(还剩几分|扣了多少分)"
      - "(闯红灯|超速|违停|压实线)(罚多少|扣几分)"
    complain:
      - "车停{poi}被贴条了"
      - "刚才好像被摄像头拍了"
