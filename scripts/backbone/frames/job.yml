lists:
  job_role: >-
    产品经理 前端开发 Java工程师 算法工程师 测试 运维 数据分析师 设计师 会计 出纳 销售 客服
    行政 人事 文员 运营 主播 司机 保安 厨师 服务员 收银员 电工 焊工
    普工 仓管 快递员 教师 翻译 法务 采购 店长 实习生
  job_leave: >-
    年假 病假 事假 婚假 产假 陪产假 丧假 调休假 探亲假 育儿假
  job_pay: >-
    工资 年终奖 绩效 加班费 提成 餐补 差旅补贴 报销款
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
intents:
  job_search:
    do:
      - "(找|搜|推荐)[{city}|{district}]{job_role}的(工作|岗位|职位|兼职)"
    ask:
      - "[你们|{city}](招不招|还招|缺不缺){job_role}"
      - "有没有月薪{money}以上的{job_role}岗位"
      - "{job_role}(待遇怎么样|要什么学历|要几年经验|是双休吗)"
    negative:
      - "我现在没工作[，]想干{job_role}"
      - "没经验能应聘{job_role}吗"
    report:
      - "{relative}在{city}找了份{job_role}的工作"
  job_leave:
    opposite: job_cancel_leave
    do:
      - "请[{number}天|半天|一天]{job_leave}"
      - "(申请|提交){date}的{job_leave}"
      - "跟(领导|主管|老板)请[个]假"
    say:
      - "{date:start}到{date:end}休{job_leave}"
      - "家里有事[，]{date}请一天"
    negative:
      - "{date}[我](来不了|上不了班|不能到岗)[，请个假]"
      - "身体不舒服[，]今天不去公司了"
    forbid:
      - "{job_leave}<no>(请|提交|申请)"
    state:
      - "我的{job_leave}(批了吗|提交了没)"
      - "{person}{date}请假了吗"
    report:
      - "{person}<just>请了{job_leave}"
  job_cancel_leave:
    opposite: job_leave
    do:
      - "(撤销|撤回|取消)[{date}的](请假|{job_leave}申请)"
      - "把{job_leave}(销了|撤了)"
    say:
      - "我提前回来上班了[，]销[个]假"
    negative:
      - "{date}的假[我]不(请|休)了"
      - "{job_leave}休不成了[，]照常上班"
    complain:
      - "请假(日期|类型)填错了[，]得撤回来"
    forbid:
      - "请假申请<no>撤"
    state:
      - "假(销|撤)了(吗|没)"
    report:
      - "我<just>销假了"
  job_pay:
    do:
      - "<q>[上个月|本月]的(工资条|{job_pay}|个税明细)"
    ask:
      - "{job_pay}(什么时候发|怎么算的|发了吗|有多少)"
      - "这个月(到手多少|扣了多少税)"
    complain:
      - "{job_pay}(少发了{money}|算错了|拖了{duration}了)"
    negative:
      - "{job_pay}<why>还(没发|不到账)"
      - "{job_pay}的数不对"
  job_attendance:
    do:
      - "(补|申请补)[{date}的](卡|打卡记录|考勤)"
    say:
      - "{date}(上班|下班)卡补一下"
    complain:
      - "{date}忘[记]打卡了"
      - "我明明准时到的[，]却记成(迟到|旷工)"
    negative:
      - "(早上|下班|{date})没打上卡"
      - "考勤记录不对"
    forbid:
      - "{date}的卡<no>补"
    state:
      - "补卡(通过|批)了(吗|没)"
    report:
      - "我这个月补了{number}次卡"
