type: string
pattern: ^(?:(a)|b)*\1c$
