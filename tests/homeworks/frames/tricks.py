def scaled(centred):
    return centred / centred.std(axis=0)
