lists:
  education_course: >-
    英语 数学 语文 物理 化学 奥数 作文 雅思 托福 四六级 考研政治 编程
    Python 钢琴 美术 书法 舞蹈 围棋 游泳 会计 教师资格证 公考 日语 摄影
    高等数学 线性代数 大学物理 心理学 口才 跆拳道
  education_exam: >-
    高考 中考 考研 四级 六级 雅思 托福 国考 省考 教资 期末考试 期中考试
    科目一 注会 法考 专升本
rules:
  q: "(查|查一下|查查|查询|看看|看一下|查下)"
  how: "(怎么|如何|咋|要怎么|在哪[里])"
  why: "(怎么|为什么|为啥|咋)"
  just: "(已经|刚|刚才|昨天|早就|上周)"
  no: "(先别|不用|先不|暂时不|不要)"
  it: "{education_course}(课|班|课程)"
intents:
  education_enrol:
    opposite: education_drop
    do:
      - "[给孩子|给{person}](报|报名|选)[{date}的]<it>"
      - "(预约|约)[一节]{education_course}试听课"
    say:
      - "<it>(给我留个名额|算我一个)"
      - "孩子想学{education_course}[，]报个名"
    ask:
      - "<it>(<how>报名|还有名额吗)"
    negative:
      - "孩子{education_course}跟不上[，]想报个班"
    forbid:
      - "<it><no>(报|选)"
    state:
      - "<it>(报上|选上)了(吗|没)"
    report:
      - "我<just>给孩子报了<it>"
  education_drop:
    opposite: education_enrol
    do:
      - "(退掉|退选|退)<it>"
      - "申请退(课|学费)"
      - "把<it>(退了|剩下的课时退掉)"
    negative:
      - "<it>(不上了|不想学了|上不下去了)"
      - "孩子不(愿意|肯)去了[，]课退了吧"
      - "没时间上课[，]剩下的不要了"
    complain:
      - "<it>(报|选)错了"
    forbid:
      - "<it><no>退"
    state:
      - "<it>退(掉|成功)了(吗|没)"
    report:
      - "{person}上了两节就退课了"
  education_course_info:
    do:
      - "<q>[{date}的](课表|课程安排|剩余课时)"
    ask:
      - "<it>(几点上|在哪个教室|谁教|学费多少|一共几节|有回放吗|是线上还是线下)"
      - "{date}(有课吗|上什么课)"
      - "零基础能学{education_course}吗"
      - "(什么时候|哪天)(开学|放寒假|开课)"
    negative:
      - "不知道<it>在哪上"
  education_exam:
    do:
      - "<q>[我的|{person}的]{education_exam}(成绩|分数|考场|报名时间)"
    ask:
      - "{education_exam}(什么时候考|哪天出分|分数线多少|准考证怎么打印|报名截止了吗)"
      - "我{education_exam}(过了没|考了多少分)"
    negative:
      - "{education_exam}成绩<why>(查不到|还没出)"
    report:
      - "我去年过了{education_exam}"
