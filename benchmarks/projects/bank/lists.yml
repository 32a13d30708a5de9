values:
  card: [储蓄卡, 信用卡, 工资卡, 白金卡, 附属卡]
  currency: [美元, 欧元, 日元, 港币, 英镑, 韩元, 澳元, 加元]
  product: [定期, 大额存单, 通知存款, 零存整取]
synonyms:
  储蓄卡: [借记卡]
  信用卡: [贷记卡]
  美元: [美金]
  港币: [港元]
  定期: [死期]
slot_types:
  amount: amount
  date: date
  term: duration
complete: [card, product]
