package cases

var fleet = []Case{}
