lists:
  insurance_kind: >-
    车险 交强险 三者险 医疗险 重疾险 意外险 寿险 旅行险 家财险 年金险 宠物险 航意险
    百万医疗 惠民保 少儿险
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
  it: "({insurance_kind}|这份保险|保单)"
intents:
  insurance_buy:
    opposite: insurance_surrender
    do:
      - "[给{relative}|给自己](买|投保|上|续保)[一份]{insurance_kind}"
      - "把{insurance_kind}(续上|买了|续一年)"
    say:
      - "{insurance_kind}来一份[，]保额{money}"
      - "{insurance_kind}快到期了[，]接着保"
    negative:
      - "{relative}还没有{insurance_kind}[，]给上一份"
      - "别让我的{insurance_kind}断了"
    forbid:
      - "{insurance_kind}<no>(买|续)"
    state:
      - "{insurance_kind}(买|续|投保)了(吗|没)"
    report:
      - "我<just>给{relative}买了{insurance_kind}"
  insurance_surrender:
    opposite: insurance_buy
    do:
      - "(退掉|终止|解除)<it>"
      - "把<it>(退了|停了|退保)"
      - "(办理|申请)退保"
    say:
      - "还在犹豫期[，]我要退保"
    negative:
      - "<it>[我](不想交了|不要了|不保了|交不起了)"
      - "别再扣我保费了"
    complain:
      - "我是被忽悠买的{insurance_kind}[，]想退"
    forbid:
      - "<it><no>退"
      - "我没说要退保"
    state:
      - "退保办(好|完)了(吗|没)"
    report:
      - "{relative}退保亏了{money}"
  insurance_claim:
    do:
      - "(申请|办理)[{insurance_kind}]理赔"
      - "(报|报个)(案|保险)"
      - "提交理赔材料"
    say:
      - "出险了[，]要报案"
      - "花了{money}[，]想走{insurance_kind}报销"
    complain:
      - "我的车[在{poi}](被追尾了|剐了|撞护栏上了|被水淹了)[，得走保险]"
      - "{relative}摔伤了[，]买过你们的意外险"
    ask:
      - "理赔(要什么材料|怎么申请|走什么流程)"
    forbid:
      - "<no>(报案|走保险)[，]我们私了"
    state:
      - "理赔(到哪一步了|审核过了吗)"
      - "赔款<why>还没到"
    report:
      - "上次出险赔了{money}"
  insurance_coverage:
    do:
      - "<q>我的(保单|保障范围|{insurance_kind}条款)"
    ask:
      - "{insurance_kind}(保什么|一年多少钱|什么时候到期|等待期多久|免赔额多少|哪天生效)"
      - "(玻璃碎了|在国外出事|骨折|自然灾害)(赔不赔|在保障范围内吗)"
      - "{number}岁还能买{insurance_kind}吗"
    negative:
      - "<it>的条款我看不懂"
      - "{insurance_kind}哪些情况不赔"
