package cases

var auth = []Case{}
