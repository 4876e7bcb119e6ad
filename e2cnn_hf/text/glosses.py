"""The labels of the bundled models and the standard tables, in English. A user's own label is shown as it is."""

GLOSSES = {
    "公司企业": "organisation",
    "人员": "person",
    "地域": "place",
    "业务": "business",
    "行业": "industry",
    "产品": "product",
    "开展": "runs",
    "拥有": "owns",
    "控制": "controls",
    "投资": "invests in",
    "合作": "works with",
    "位于": "is in",
    "属于": "belongs to",
    "应用于": "is used in",
    "任职于": "holds a post at",
    "曾任职于": "held a post at",
    "关联": "is related to",
    "审计": "audits",
    "担保": "guarantees for",
    "交易": "deals with",
}


def glossed(label: str) -> str:
    return f"{label} {GLOSSES[label]}" if label in GLOSSES else label
