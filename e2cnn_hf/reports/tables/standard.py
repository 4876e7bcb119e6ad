"""The standard tables, one declaration each. The words are folded: simplified, in lower case, with wide brackets."""

from ..facts import AUDITS, DEALS_WITH, GUARANTEES_FOR, INVESTS_IN, IS_IN, OWNS, RELATED_TO, RUNS
from . import cell_values as kinds
from .declaration import ISSUER, UNNAMED, Column, Gives, Part, Words
from .judgements import as_controller, as_parent, holders_add_up, own_tenure, stakes_in_range, tenure
from .statements import Role, audit_firm, registered_address

SHAREHOLDERS = Part(
    "shareholders",
    titles=[
        Words(
            """名股东持股 大股东持股 名普通股股东持股 大普通股股东持股 前十名股东、前十名流通股东 前十名股东情况
            股东数量及持股情况""",
            unless="条件股东持股 条件普通股股东持股 优先股 参与转融通",
        ),
        Words("股东和前十名 股东及前十名 股东和前10名 股东及前10名", unless="优先股 转融通 说明 关系"),
        Words("前十名股东 前10名股东 前十大股东 十大内资股股东 十大股东", unless="限售 优先股 转融通 说明 关系"),
        Words("股东情况 股东持股情况 普通股股东情况 股东和实际控制人情况 股东数量和持股情况", whole=True),
    ],
    ends=Words(
        "条件股东持股 条件普通股股东持股 流通股股东持股 优先股股东持股 参与转融通 控股股东 主要股东",
        unless="前十名股东、 股东和前 股东及前",
    ),
    columns={
        "holder": Column(Words("股东名称 股东姓名 股东全称 持有人名称"), kinds.PARTY, if_blank="as above"),
        "stake": Column(
            Words("期末持股比例 持股比例 占总股本 比例 百分比", unless="限售 质押 增减 变动 类别"), kinds.PERCENT
        ),
        "nature": Column(Words("股东性质"), kinds.NATURE),
        "shares": Column(
            Words("期末持股数 持股总数 持股数 普通股数量 股份数目", unless="限售 增减 比例"), kinds.SHARES
        ),
        "share_status": Column(Words("股份状态", unless="数量")),
        "pledged_shares": Column(
            Words("冻结情况数量 冻结情况股份数量 质押股份数 股份质押数 质押数量 冻结的股份数 冻结股份数 冻结数量"),
            kinds.SHARES,
        ),
        "frozen_shares": Column(Words("股份冻结数 冻结股份数 冻结数量", unless="质押"), kinds.SHARES),
    },
    needs="holder stake",
    gives=[Gives("holder", INVESTS_IN, ISSUER)],
    check=holders_add_up,
)

_BOTH_IN_CONTROL = Words(
    """控股股东及实际控制人情况 控股股东和实际控制人情况 控股股东、实际控制人情况 控股股东及实际控制人
    控股股东和实际控制人 控股股东及实际控制人简介 公司控股股东及实际控制人情况""",
    whole=True,
)
_MAIN_HOLDERS = Words("主要股东情况 主要股东基本情况", whole=True)
_PARENT_TITLE = Words(
    "控股股东情况 公司控股股东情况 本行控股股东情况 控股股东基本情况 控股股东简介 控股股东", whole=True
)
_AFTER_CONTROL = "变更情况的说明 报告期内变更 发生变更的情况 方框图 最终控制层面 其他持股在 其他主要股东 权益和淡仓"

PARENT = Part(
    "parent",
    titles=[_PARENT_TITLE, _BOTH_IN_CONTROL],
    also_stated_under=[_MAIN_HOLDERS],
    ends=Words(f"{_AFTER_CONTROL} 实际控制人情况 实际控制人及其一致行动人", unless="控股股东及 控股股东和 控股股东、"),
    columns={
        "parent": Column(Words("控股股东名称 控股股东姓名 名称 姓名 企业名称 公司名称", whole=True), kinds.PARTY),
        "other": Column(Words("法定代表人 负责人 国籍 成立日期")),
    },
    needs="parent other",
    gives=[Gives("parent", as_parent, ISSUER)],
    is_form=True,
    stated=Role("控股股东").holders,
    denied=Role("控股股东").is_denied,
)

CONTROLLER = Part(
    "controller",
    titles=[
        Words(
            """实际控制人情况 公司实际控制人情况 本行实际控制人情况 公司实际控制人及其一致行动人
            实际控制人及其一致行动人 实际控制人基本情况 实际控制人简介 实际控制人""",
            whole=True,
        )
    ],
    also_stated_under=[_BOTH_IN_CONTROL, _PARENT_TITLE, _MAIN_HOLDERS],
    ends=Words(_AFTER_CONTROL),
    columns={
        "controller": Column(
            Words("实际控制人名称 实际控制人姓名 名称 姓名 企业名称 公司名称", whole=True), kinds.PARTY
        ),
        "tie": Column(Words("与实际控制人关系")),
        "other": Column(Words("法定代表人 负责人 国籍 成立日期")),
    },
    needs="controller other",
    gives=[Gives("controller", as_controller, ISSUER)],
    is_form=True,
    stated=Role("实际控制人").holders,
    denied=Role("实际控制人").is_denied,
)

_STAKES = {
    "stake": Column(
        Words("直接 持股比例 股权比例 权益比例 所有权 持股", unless="间接 少数 表决权 合计 控股公司 股东名"),
        kinds.PERCENT,
    ),
    "indirect_stake": Column(Words("间接", unless="直接 表决权"), kinds.PERCENT),
}

SUBSIDIARIES = Part(
    "subsidiaries",
    titles=[
        Words("集团的构成 集团构成 在子公司中的权益 在子公司的权益", unless="详见 参见"),
        Words("的主要子公司 子公司的情况如下 子公司情况如下 子公司的基本情况 子公司基本情况"),
        Words("对子公司的投资 对子公司投资"),
    ],
    ends=Words("非全资子公司 不同于表决权比例 少数股东权益 少数股东的"),
    columns={
        "subsidiary": Column(
            Words("子公司名称 子公司全称 公司名称 企业名称 单位名称 名称 被投资 子公司", unless="级"),
            kinds.ORGANISATION,
        ),
        **_STAKES,
        "place": Column(Words("注册地 经营地 成立地"), kinds.PLACE),
        "business": Column(Words("业务性质 主营业务 主要业务"), kinds.BUSINESS),
    },
    needs="subsidiary stake|indirect_stake",
    gives=[
        Gives(ISSUER, OWNS, "subsidiary"),
        Gives("subsidiary", IS_IN, "place", source="subsidiary_details"),
        Gives("subsidiary", RUNS, "business", source="subsidiary_details"),
    ],
    repeats=True,
    check=stakes_in_range,
)

ASSOCIATES = Part(
    "associates",
    titles=[
        Words(
            "重要的合营企业 重要的合营或联营企业 重要合营企业或联营企业 重要的联营企业",
            unless="不重要 详见 参见 财务信息 本企业 本公司 本集团",
        ),
        Words(
            "在合营安排或联营企业中的权益 在合营企业或联营企业中的权益 在联营企业中的权益 在合营企业和联营企业中的权益"
        ),
        Words("重大联营 重要联营企业的基本 主要联营企业 主要联营公司", unless="财务信息"),
    ],
    ends=Words("财务信息 不同于表决权比例"),
    columns={
        "associate": Column(Words("名称 被投资 联营企业 合营企业", unless="会计处理"), kinds.ORGANISATION),
        **_STAKES,
    },
    needs="associate stake|indirect_stake",
    gives=[Gives(ISSUER, INVESTS_IN, "associate")],
    repeats=True,
    check=stakes_in_range,
)

_TERM = {
    "term_start": Column(Words("起始 起止 任期 任职日期 任职时间 任职期间 开始", unless="终止"), kinds.START),
    "term_end": Column(Words("终止 结束 离任日期 离任时间", unless="起止日期起始"), kinds.END),
    "term": Column(Words("起止 任期 任职期间", unless="起始 终止"), kinds.END_OF_SPAN),
}
_OFFICER = {
    "officer": Column(Words("姓名", unless="任职人员 股东"), kinds.PERSON, if_blank="as above"),
    "post": Column(Words("职务 职位", unless="职称"), kinds.OWN_POSTS),
    "status": Column(Words("状态"), kinds.STATUS),
    "sex": Column(Words("性别"), kinds.SEX, if_blank="as above, for the same party"),
    "age": Column(Words("年龄"), kinds.AGE, if_blank="as above, for the same party"),
    "birth_year": Column(Words("出生"), kinds.YEAR, if_blank="as above, for the same party"),
}
_LEFT = {
    "status": {
        "离任": Words("离任", unless="现任 在任 是否 含 包括 及报告期 酬 注 ， 。"),
        "": Words("董事 监事 高级管理人员"),
    }
}

OFFICERS = Part(
    "officers",
    titles=[
        Words("高级管理人员持股变动 高级管理人员情况 高级管理人员的情况 高级管理人员基本情况", unless="报酬 薪酬 激励")
    ],
    columns={**_OFFICER, **_TERM},
    needs="officer post sex|age|birth_year term_start",
    gives=[Gives("officer", own_tenure, ISSUER)],
    captions=_LEFT,
    anywhere=True,
    repeats=True,
)

# Until 2021, Shenzhen's table could leave out those who hold no shares. The table of pay has everybody.
OFFICER_PAY = Part(
    "officer_pay",
    titles=[],
    columns={**_OFFICER, "pay": Column(Words("报酬"))},
    needs="officer post sex status pay",
    gives=[Gives("officer", own_tenure, ISSUER)],
    anywhere=True,
    completes=OFFICERS.source,
)

POSTS = Part(
    "posts",
    titles=[Words("在股东单位任职情况 在其他单位任职情况 在股东单位的任职 在其他单位的任职 兼职情况", unless="说明")],
    columns={
        "officer": Column(Words("姓名"), kinds.PERSON, if_blank="as above"),
        "organisation": Column(
            Words(
                "单位名称 股东单位 其他单位 任职单位 兼职单位 任职机构 任职公司 公司名称 企业名称",
                unless="职务 报酬 是否 关系",
            ),
            kinds.ORGANISATION,
            if_blank="as above, for the same party",
        ),
        "post": Column(Words("职务 职位", unless="本行 本公司"), kinds.POST),
        **_TERM,
    },
    needs="officer organisation post",
    gives=[Gives("officer", tenure, "organisation")],
    anywhere=True,
    repeats=True,
)

RELATED_PARTIES = Part(
    "related_parties",
    titles=[
        Words("其他关联方", unless="交易 占用 资金 往来 担保 承诺 名称 应收 应付"),
        Words("不存在控制关系 主要关联方情况 其他主要股东"),
    ],
    columns={
        "party": Column(Words("名称 姓名 关联方", unless="关系"), kinds.PARTY),
        "relationship": Column(Words("关系"), if_blank="as above"),
    },
    needs="party relationship",
    gives=[Gives("party", RELATED_TO, ISSUER)],
)

AUDITOR = Part(
    "auditor",
    titles=[
        Words("聘请的会计师事务所 审计师名称 其他有关资料 其他相关资料 中介机构", unless="是否"),
        Words("解聘会计师事务所 审计师聘任 聘任会计师事务所 会计师事务所聘任", unless="是否 说明"),
        Words("会计师事务所 公司基本情况 公司简介 公司基本情况简介 公司信息 公司资料", whole=True),
    ],
    ends=Words("保荐机构 国际审计师： 境外审计师："),
    columns={
        "auditor": Column(
            Words(
                "事务所名称 事务所（境内）名称 审计机构名称 审计师名称 国内会计师事务所 境内会计师事务所 国内审计师",
                unless="境外 国际 地址 内部控制 报酬 年限 姓名",
            ),
            kinds.ORGANISATION,
        )
    },
    needs="auditor",
    gives=[Gives("auditor", AUDITS, ISSUER)],
    is_form=True,
    stated=audit_firm,
)

GUARANTEES = Part(
    "guarantees",
    titles=[Words("关联担保 关联方担保 重大担保 担保情况 担保事项", unless="违规 反担保 债券 偿债 是否 说明")],
    columns={
        "guaranteed": Column(Words("被担保 担保对象", unless="关系 是否"), kinds.PARTY, if_blank="as above"),
        "guarantor": Column(Words("担保方 担保人", unless="被担保 关系 是否 方式"), kinds.PARTY, if_blank="as above"),
        "amount": Column(
            Words("实际担保金额 担保金额 担保余额 金额", unless="逾期 履行"), kinds.YUAN, if_blank="no fact"
        ),
        "term_start": Column(Words("起始 起止 实际发生日期 担保期 期限"), kinds.START),
        "term_end": Column(Words("到期 终止"), kinds.END),
        "term": Column(Words("起止 担保期 期限", unless="起始 终止"), kinds.END_OF_SPAN),
        "fulfilled": Column(Words("履行完毕")),
    },
    ends=Words("资金拆借 资产转让 关键管理人员 违规对外担保"),
    totals=Words("担保总额（ 担保余额合计", unless="比例 额度"),
    needs="guaranteed|guarantor amount",
    gives=[Gives("guarantor", GUARANTEES_FOR, "guaranteed")],
    captions={
        "guarantor": {
            UNNAMED: Words("子公司对子公司 之子公司 子公司作为担保方", unless="公司及 公司与"),
            ISSUER: Words(
                "作为担保方 公司对子公司 公司与子公司之间 对子公司的担保 对外担保 本公司为 提供担保事项 提供关联方担保"
            ),
        },
        "guaranteed": {ISSUER: Words("作为被担保方 接受关联方担保 接受担保", unless="子公司作为")},
    },
    repeats=True,
)

RELATED_DEALS = Part(
    "related_deals",
    titles=[
        Words("购销商品 关联采购与销售 商品和劳务交易"),
        Words("采购商品/接受劳务 出售商品/提供劳务 销售商品/提供劳务 采购商品、接受劳务 出售商品、提供劳务"),
    ],
    ends=Words("受托管理 关联租赁 关联方租赁 关联担保"),
    columns={
        "party": Column(
            Words("关联方 单位名称 公司名称 企业名称", unless="关系 内容 定价"), kinds.PARTY, if_blank="as above"
        ),
        "goods": Column(Words("内容")),
        "amount": Column(Words("本期 本年", unless="比例 额度"), kinds.YUAN, if_blank="no fact"),
    },
    needs="party amount",
    gives=[Gives(ISSUER, DEALS_WITH, "party")],
    captions={
        "direction": {
            "purchase": Words("采购 购买 接受 本公司提供 本集团提供", unless="出售 销售 购销 提供和 提供及 。"),
            "sale": Words("出售 销售 提供", unless="采购 购买 购销 接受 。"),
        }
    },
    repeats=True,
)

PROFILE = Part(
    "profile",
    titles=[
        Words(
            "公司信息 基本情况简介 公司简介 公司基本情况 联系方式 注册情况 公司概况 公司资料 公司基本情况简介 银行简介",
            whole=True,
        ),
        Words("基本情况 公司的基本情况 本行基本情况 银行基本情况 银行的基本情况", whole=True),
    ],
    columns={"city": Column(Words("注册地址 注册和办公地址 注册及办公地址", unless="邮政 邮编 变更"), kinds.PLACE)},
    needs="city",
    gives=[Gives(ISSUER, IS_IN, "city")],
    is_form=True,
    stated=registered_address,
)

# People are named first, so that the later parts know them.
PARTS = (
    OFFICERS,
    OFFICER_PAY,
    POSTS,
    SHAREHOLDERS,
    PARENT,
    CONTROLLER,
    SUBSIDIARIES,
    ASSOCIATES,
    RELATED_PARTIES,
    AUDITOR,
    GUARANTEES,
    RELATED_DEALS,
    PROFILE,
)
