values:
  zone: [一号棚, 二号棚, 三号棚, 四号棚, 育苗区, 东区, 西区, 南区, 北区]
  device: [风机, 补光灯, 湿帘, 天窗, 侧窗, 加热器, 遮阳网, 循环扇]
  crop: [番茄, 黄瓜, 草莓, 生菜, 辣椒, 茄子]
  metric: [温度, 湿度, 光照, 土壤湿度, 二氧化碳浓度, 酸碱度]
  fertilizer: [复合肥, 尿素, 氮肥, 钾肥, 有机肥, 营养液]
synonyms:
  番茄: [西红柿]
  风机: [排风扇]
  一号棚: [1号棚]
  二号棚: [2号棚]
  三号棚: [3号棚]
  四号棚: [4号棚]
  土壤湿度: [墒情]
  二氧化碳浓度: [二氧化碳]
slot_types:
  temperature: amount
  humidity: percentage
  amount: amount
  duration: duration
  time: time
  date: date
complete: [zone, device, metric]
