# Model-written. A native speaker must check it before launch.
disclosure: 'Perché tu sappia con chi parli: sono un coach basato sull''intelligenza artificiale (IA). Non sono un terapeuta né un consulente finanziario.'
standing: Atlas è un coach IA e non dà consigli di trading.
stranger: Sono Atlas, un coach IA per trader, e lavoro solo con gli iscritti. Se hai un invito, invia /start seguito dal codice.
basic_coach: '(Questa è la mia modalità di base: domande fisse e pulsanti, per lo più in inglese. Conservo ogni parola che scrivi, ma non posso interpretarla.)'
delayed: "Ho ricevuto il tuo messaggio. Un problema da parte mia sta ritardando la risposta, che arriverà appena possibile. Non serve inviarlo di nuovo."
refused:
  trade_call: "Cosa tradare lo decidi tu, e non voglio influenzarti. Cosa dice il tuo piano?"
  forecast: "Non so dove andrà il mercato, e non tiro a indovinare. Cosa hai deciso di fare nei due casi?"
  medical: "È una domanda per un medico o un farmacista, e io non lo sono. Come ti sta condizionando oggi?"
  promised_time: "Indico un orario solo se c'è un promemoria. Invia /remind con l'orario e sarà impostato."
  no_record: "Il tuo storico non mi permette di rispondere, e non tiro a indovinare. Tu come la vedi?"
  question: "Non ho una buona risposta. Cosa c'è dietro la domanda?"
  tilted: "È un momento caldo, e non c'è niente da decidere adesso. Riesci ad allontanarti dallo schermo per qualche minuto?"
  loss: "Fa male, e non va sistemato oggi. Cosa ti viene voglia di fare?"
  gain: "Mi fa piacere. Quanto è venuto dall'aver seguito il tuo piano?"
  in_a_trade: "La decisione è tua. Cosa dice il tuo piano qui?"
  unwell: "Sembra dura. Se pesa sulla salute, parlane con un medico. Come stai adesso?"
  signing_off: "Va bene. Sono qui quando vuoi."
  other: "Ti ascolto. Cosa conta di più per te adesso?"
