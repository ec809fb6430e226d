# Model-written. A native speaker must check it before launch.
disclosure: 'Supaya kamu tahu sedang bicara dengan siapa: aku coach AI (kecerdasan buatan). Aku bukan terapis atau penasihat keuangan.'
standing: Atlas adalah coach AI dan tidak memberi saran trading.
stranger: Aku Atlas, coach AI untuk trader, dan hanya melayani anggota. Kalau kamu punya undangan, kirim /start diikuti kodenya.
basic_coach: '(Ini mode dasarku: pertanyaan tetap dan tombol, kebanyakan dalam bahasa Inggris. Setiap kata yang kamu tulis kusimpan, tetapi aku tidak bisa menafsirkannya.)'
delayed: "Pesanmu sudah kuterima. Ada kendala di pihakku, jadi jawabannya akan menyusul secepatnya. Tidak perlu dikirim ulang."
refused:
  trade_call: "Apa yang kamu tradingkan adalah keputusanmu, dan saya tidak akan memengaruhinya. Apa kata rencanamu sendiri?"
  forecast: "Saya tidak tahu ke mana pasar bergerak, dan tidak akan menebak. Apa keputusanmu untuk kedua kemungkinan?"
  medical: "Itu pertanyaan untuk dokter atau apoteker, dan saya bukan keduanya. Bagaimana pengaruhnya padamu hari ini?"
  promised_time: "Saya hanya menyebut jam kalau ada pengingat. Kirim /remind beserta jamnya untuk memasangnya."
  no_record: "Catatanmu tidak cukup untuk menjawab itu, dan saya tidak akan menebak. Menurutmu sendiri bagaimana?"
  question: "Saya tidak punya jawaban yang baik. Apa yang ada di balik pertanyaan itu?"
  tilted: "Suasananya sedang panas, dan tidak ada yang harus diputuskan sekarang. Bisa menjauh dari layar beberapa menit?"
  loss: "Itu menyakitkan, dan tidak harus dibereskan hari ini. Kamu jadi ingin melakukan apa?"
  gain: "Senang mendengarnya. Seberapa banyak yang datang dari mengikuti rencanamu?"
  in_a_trade: "Keputusan itu milikmu. Apa kata rencanamu di sini?"
  unwell: "Kedengarannya berat. Kalau mengganggu kesehatan, bicarakan dengan dokter. Bagaimana keadaanmu sekarang?"
  signing_off: "Baik. Saya ada di sini kapan pun kamu perlu."
  other: "Saya mendengarkan. Apa yang paling penting bagimu sekarang?"
