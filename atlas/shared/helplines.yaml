# Where Atlas points a trader who needs more than a coach.
#
# A PERSON MUST CHECK EVERY NUMBER AND ADDRESS HERE BEFORE LAUNCH. None has been dialled, and helplines do change
# their numbers. docs/security.md says where each came from.
#
# Each entry is sent as it stands, on a line of its own. Countries are ISO 3166 two-letter codes. A country may leave
# out any of the three kinds (crisis, gambling, ruin); its traders then get that kind from `international`.

international:
  crisis:
    - "findahelpline.com lists free, confidential helplines in your country."
    - "If you are in danger right now, call your local emergency number."
  gambling:
    - "findahelpline.com lists free helplines in your country, including ones for gambling."
  ruin:
    - "A non-profit debt counsellor can go through it with you, usually for free."
    - "findahelpline.com lists people to talk to in your country."

countries:
  AU:
    crisis:
      - "Lifeline: call 13 11 14."
      - "If you are in danger right now, call 000."
    gambling:
      - "Gambling Help: call 1800 858 858."
    ruin:
      - "National Debt Helpline: call 1800 007 007."
  CA:
    crisis:
      - "Suicide Crisis Helpline: call or text 988."
      - "If you are in danger right now, call 911."
  DE:
    crisis:
      - "TelefonSeelsorge: call 0800 111 0 111."
      - "If you are in danger right now, call 112."
  GB:
    crisis:
      - "Samaritans: call 116 123."
      - "If you are in danger right now, call 999."
    gambling:
      - "National Gambling Helpline (GamCare): call 0808 8020 133."
    ruin:
      - "StepChange gives free debt advice: stepchange.org."
  IE:
    crisis:
      - "Samaritans: call 116 123."
      - "If you are in danger right now, call 112."
    ruin:
      - "MABS gives free money and debt advice: mabs.ie."
  IN:
    crisis:
      - "Tele MANAS: call 14416."
      - "If you are in danger right now, call 112."
  NZ:
    crisis:
      - "Need to Talk: call or text 1737."
      - "If you are in danger right now, call 111."
  SG:
    crisis:
      - "Samaritans of Singapore: call 1767."
      - "If you are in danger right now, call 995."
  US:
    crisis:
      - "988 Suicide & Crisis Lifeline: call or text 988."
      - "Crisis Text Line: text HOME to 741741."
      - "If you are in danger right now, call 911."
    gambling:
      - "National Problem Gambling Helpline: call 1-800-MY-RESET."
    ruin:
      - "The National Foundation for Credit Counseling can find you a non-profit debt counsellor: nfcc.org."
  ZA:
    crisis:
      - "SADAG Suicide Crisis Line: call 0800 567 567."
      - "If you are in danger right now, call 112 from a mobile."
