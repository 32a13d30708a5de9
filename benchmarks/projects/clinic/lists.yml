values:
  department: [内科, 外科, 儿科, 妇科, 骨科, 眼科, 皮肤科, 口腔科, 耳鼻喉科, 心内科, 中医科, 不孕不育科]
  device: [灯, 床头灯, 夜灯, 阅读灯, 电视, 空调, 窗帘, 加湿器]
  test: [血常规, 尿常规, 肝功能, CT, B超, 心电图, 核磁共振]
  medicine: [降压药, 止痛药, 阿莫西林, 布洛芬, 胰岛素, 钙片, 阿司匹林]
synonyms:
  口腔科: [牙科]
  窗帘: [帘子]
  电视: [电视机]
  核磁共振: [核磁, 磁共振]
slot_types:
  date: date
  time: time
  duration: duration
  angle: amount
  choice: ordinal
complete: [department, device]
