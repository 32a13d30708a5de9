values:
  device: [车窗, 天窗, 空调, 座椅加热, 座椅通风, 后备箱, 雨刷, 阅读灯, 雾灯, 氛围灯, 遮阳帘]
  zone: [主驾, 副驾, 后排, 左后, 右后]
  destination: [家, 公司, 加油站, 充电站, 停车场]
  artist: [周杰伦, 王菲, 陈奕迅, 邓丽君, 林俊杰, 张学友]
synonyms:
  车窗: [窗户]
  后备箱: [尾箱, 后备厢]
  雨刷: [雨刮, 雨刮器]
  主驾: [驾驶位]
slot_types:
  temperature: amount
  percent: percentage
  choice: ordinal
complete: [device, zone]
