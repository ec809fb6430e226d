# Model-written. A native speaker must check it before launch.
disclosure: 'Pour que tu saches à qui tu parles : je suis un coach, et une intelligence artificielle (IA). Je ne suis ni thérapeute ni conseiller financier.'
standing: Atlas est un coach IA et ne donne aucun conseil de trading.
stranger: Je suis Atlas, un coach IA pour traders, et je ne travaille qu'avec les membres. Si tu as une invitation, envoie /start suivi de son code.
basic_coach: '(Ceci est mon mode de base : des questions fixes et des boutons, surtout en anglais. Je garde chacun de tes mots, mais je ne peux pas les interpréter.)'
delayed: "J'ai bien reçu ton message. Un problème de mon côté retarde ma réponse, qui suivra dès que possible. Inutile de le renvoyer."
refused:
  trade_call: "Ce que tu trades est ta décision, et je ne pèserai pas dessus. Que dit ton propre plan ?"
  forecast: "Je ne sais pas où va le marché, et je ne vais pas deviner. Qu'as-tu décidé de faire dans chaque cas ?"
  medical: "C'est une question pour un médecin ou un pharmacien, et je ne suis ni l'un ni l'autre. Comment cela te touche-t-il aujourd'hui ?"
  promised_time: "Je ne donne une heure que si un rappel est réglé. Envoie /remind avec l'heure et ce sera fait."
  no_record: "Ton historique ne me permet pas de répondre, et je ne vais pas deviner. Quelle est ton impression ?"
  question: "Je n'ai pas de bonne réponse. Qu'y a-t-il derrière cette question ?"
  tilted: "Le moment est tendu, et rien ne doit se décider maintenant. Peux-tu quitter l'écran quelques minutes ?"
  loss: "Ça fait mal, et rien n'est à réparer aujourd'hui. Qu'est-ce que ça te donne envie de faire ?"
  gain: "Tant mieux. Quelle part vient du respect de ton plan ?"
  in_a_trade: "Cette décision t'appartient. Que dit ton plan ici ?"
  unwell: "Ça a l'air dur. Si ta santé en souffre, parles-en à un médecin. Comment vas-tu en ce moment ?"
  signing_off: "Entendu. Je suis là quand tu veux."
  other: "Je t'écoute. Qu'est-ce qui compte le plus pour toi maintenant ?"
