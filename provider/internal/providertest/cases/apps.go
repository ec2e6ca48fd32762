package cases

var apps = []Case{}
