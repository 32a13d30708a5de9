version: "3.1"
rules:
  - rule: ask which car
    steps: [{ intent: ride }, { action: utter_ask_car }]
  - rule: book it
    steps: [{ intent: choose_car }, { action: utter_booked }]
  - rule: answer a question
    steps: [{ intent: faq }, { action: utter_faq }]
  - rule: fall back
    steps: [{ intent: nlu_fallback }, { action: utter_not_understood }]
