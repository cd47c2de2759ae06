country:
  enum: [NO, SE]
