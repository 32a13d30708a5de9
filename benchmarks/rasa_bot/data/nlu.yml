version: "3.1"
nlu:
  - intent: ride
    examples: |
      - 从[北京]{"entity": "city", "role": "from"}到[天津]{"entity": "city", "role": "to"}
      - 从[上海]{"entity": "city", "role": "from"}到[苏州]{"entity": "city", "role": "to"}
      - 从[杭州]{"entity": "city", "role": "from"}到[上海]{"entity": "city", "role": "to"}
      - 从[广州]{"entity": "city", "role": "from"}去[深圳]{"entity": "city", "role": "to"}
      - 我要从[天津]{"entity": "city", "role": "from"}去[北京]{"entity": "city", "role": "to"}
      - 我要从[苏州]{"entity": "city", "role": "from"}到[杭州]{"entity": "city", "role": "to"}
      - 叫车从[深圳]{"entity": "city", "role": "from"}到[广州]{"entity": "city", "role": "to"}
      - 叫车去[上海]{"entity": "city", "role": "to"}
      - 我要去[杭州]{"entity": "city", "role": "to"}
      - 送我到[北京]{"entity": "city", "role": "to"}
  - intent: faq/fare
    examples: |
      - 起步价多少
      - 车费怎么算
      - 多少钱一公里
      - 价格贵不贵
      - 车费多少钱
  - intent: faq/hours
    examples: |
      - 几点营业
      - 营业时间是什么
      - 几点下班
      - 周末营业吗
      - 什么时间上班
  - intent: out_of_scope
    examples: |
      - 讲个笑话
      - 你喜欢吃什么
      - 我好无聊
      - 说个笑话吧
      - 你是谁
  - synonym: 上海
    examples: |
      - 魔都
