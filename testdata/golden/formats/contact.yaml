type: object
properties:
  date-time: {type: string, format: date-time}
  date: {type: string, format: date}
  time: {type: string, format: time}
  duration: {type: string, format: duration}
  uuid: {type: string, format: uuid}
  email: {type: string, format: email}
  uri: {type: string, format: uri}
  ipv4: {type: string, format: ipv4}
  ipv6: {type: string, format: ipv6}
  hostname: {type: string, format: hostname}
  colour: {type: string, format: colour}
  password: {type: string, pattern: '^(?=.*\d)(?!.*\s).{4,}$'}
  word: {type: string, pattern: '^\p{Letter}+$'}
  name: {type: string, pattern: '^\p{Alphabetic}+$'}
