# Model-written. A native speaker must check it before launch.
disclosure: 'Damit du weißt, mit wem du sprichst: Ich bin ein KI-Coach, also eine künstliche Intelligenz. Ich bin weder Therapeut noch Finanzberater.'
standing: Atlas ist ein KI-Coach und gibt keine Handelsempfehlungen.
stranger: Ich bin Atlas, ein KI-Coach für Trader, und arbeite nur mit Mitgliedern. Wenn du eine Einladung hast, sende /start und dahinter den Code.
basic_coach: '(Das ist mein Basismodus: feste Fragen und Schaltflächen, meist auf Englisch. Ich bewahre jedes Wort von dir auf, kann es aber nicht deuten.)'
delayed: "Deine Nachricht ist angekommen. Bei mir hakt gerade etwas, die Antwort folgt so bald wie möglich. Du musst sie nicht noch einmal senden."
refused:
  trade_call: "Was du handelst, entscheidest du, und ich rede dir nicht hinein. Was sagt dein eigener Plan?"
  forecast: "Ich weiß nicht, wohin der Markt geht, und ich rate nicht. Was hast du für beide Fälle beschlossen?"
  medical: "Das ist eine Frage für Arzt oder Apotheke, und ich bin keins von beiden. Wie wirkt es sich heute auf dich aus?"
  promised_time: "Eine Uhrzeit nenne ich nur, wenn eine Erinnerung gestellt ist. Sende dafür /remind mit der Uhrzeit."
  no_record: "Deine Aufzeichnungen geben darauf keine Antwort her, und ich rate nicht. Wie siehst du es selbst?"
  question: "Darauf habe ich keine gute Antwort. Was steckt hinter der Frage?"
  tilted: "Gerade kocht es hoch, und nichts muss jetzt entschieden werden. Kannst du ein paar Minuten vom Bildschirm weg?"
  loss: "Das tut weh, und es muss heute nicht repariert werden. Wozu drängt es dich gerade?"
  gain: "Schön zu hören. Wie viel davon kam daher, dass du deinem Plan gefolgt bist?"
  in_a_trade: "Diese Entscheidung liegt bei dir. Was sagt dein Plan dazu?"
  unwell: "Das klingt schwer. Wenn es auf die Gesundheit geht, sprich mit einem Arzt. Wie geht es dir gerade?"
  signing_off: "Alles klar. Ich bin da, wenn du mich brauchst."
  other: "Ich höre zu. Was ist dir gerade am wichtigsten?"
