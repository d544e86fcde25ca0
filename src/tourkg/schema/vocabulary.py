"""The fixed values of the graph."""

THEMES = {
    "transport": "交通出行",
    "landscape": "环境景观",
    "service": "服务设施",
    "food_shopping": "餐饮购物",
    "price": "价格消费",
    "crowds": "人流密度",
    "culture": "历史文化",
    "family": "亲子教育",
    "wildlife": "动物植物",
    "leisure": "休闲娱乐",
}
