version: "3.1"
intents: [ride, choose_car, faq, out_of_scope]
entities:
  - city:
      roles: [from, to]
  - car
slots:
  destination:
    type: text
    influence_conversation: false
    mappings:
      - { type: from_entity, entity: city, role: to }
  car:
    type: text
    influence_conversation: false
    mappings:
      - { type: from_entity, entity: car }
responses:
  utter_ask_car:
    - text: 去{destination}，要什么车？
      buttons:
        - { title: 快车, payload: '/choose_car{{"car": "快车"}}' }
  utter_booked:
    - text: 已叫{car}去{destination}。
  utter_not_understood:
    - text: 没听懂。
  utter_faq/fare:
    - text: 起步价十四元。
  utter_faq/hours:
    - text: 全天营业。
