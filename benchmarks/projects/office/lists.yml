values:
  room: [泰山厅, 黄山厅, 华山厅, 大会议室, 小会议室, 培训室, 洽谈室, '301', '302']
  device: [投影仪, 空调, 灯, 麦克风, 大屏, 窗帘, 新风, 摄像头, 音响, 电子白板]
patterns:
  ticket: ['\bIT\d{5}\b']
synonyms:
  投影仪: [投影, 投影机]
  麦克风: [话筒]
  大屏: [屏幕]
slot_types:
  time: time
  date: date
  duration: duration
  people: number
complete: [room, device]
