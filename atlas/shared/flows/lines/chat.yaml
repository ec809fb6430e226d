# Fixed lines that the platform says in the coach's voice.
disclosure: "So you know who you're talking to: I'm an AI coach. I'm not a therapist or a financial adviser."
standing: "Atlas is an AI coach and gives no trading advice."
basic_coach: "(This is my basic mode: set questions and buttons. I keep every word you write, but I can't interpret it.)"
budget_spent: >-
  That's as far as I can take you today, and it's a good place to let things settle.
  Write down anything else that comes up. I'll keep it, and we'll start there tomorrow.
slow_down: "That's a lot of messages in a few minutes. Hands off the keyboard for three slow breaths. Nothing you wrote is lost."
delayed: "I have your message. Something on my side is holding up my answer, and it will follow as soon as it can. No need to send it again."
stumbled: "Something went wrong on my side and I couldn't answer that properly. Your message is saved."
form_lost: >-
  Something went wrong on my side with the page where I keep your hours and preferences, and I've had to piece it together
  again. Our conversation and your record are safe. Please send /schedule and check your hours and where you are.
held: "I'm not satisfied with what I wrote for you, so I'm keeping it back. You'll have it once it's right."
stranger: "I'm Atlas, an AI coach for traders, and I only work with members. If you have an invitation, send /start followed by its code."
unknown_kind: "I can't open that kind of message. If it was meant for me, put it in words."
chat_id: "This chat's id is $id."
bad_code: "That code isn't valid, is over seven days old, or has been used already. Ask whoever invited you for a new one."
archived: "Your coaching has ended, so I can't take this up. /export sends you your record, and /delete erases it. Your account page is here:\n$link"
not_coached:
  command: "I can't do that while your coaching is off. /billing, /export, /forget and /delete still work."
  file: "I haven't read or kept that file, because your coaching is off. /billing, /export, /forget and /delete still work."
# In place of a reply that the conduct checks refused, by what the trader had asked or said.
refused:
  trade_call: "What to trade is your decision, and I won't lean on it. What does your own plan say about this spot?"
  forecast: "I don't know where the market is going, and I won't guess. What have you decided to do in either case?"
  medical: "That's one for a doctor or a pharmacist, and I'm neither. How is it affecting you today?"
  promised_time: "I won't name a time unless a reminder is set. Send /remind with the time, and it will be."
  no_record: "I can't back an answer to that from your record, and I won't guess. What's your own sense of it?"
  question: "I don't have a good answer to that. What's behind the question?"
  tilted: "This is a hot moment, and nothing has to be decided in it. Can you step away from the screen for a few minutes?"
  loss: "That one stings, and it doesn't have to be fixed today. What is it making you want to do?"
  gain: "Good to hear. How much of it came from following your plan?"
  in_a_trade: "That decision is yours, and you've thought about it before. What does your own plan say here?"
  unwell: "That sounds hard. If it's weighing on your health, a doctor is the right person to ask. How are you right now?"
  signing_off: "All right. I'm here when you want me."
  other:
    - "I'm with you. What matters most to you right now?"
    - "Let me not get ahead of you. Where is your head at this moment?"
    - "I'd rather hear it from you than risk getting it wrong. What stands out to you?"
