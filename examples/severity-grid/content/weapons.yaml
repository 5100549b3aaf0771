# These weapons have no damage dice. Each names its chart.
broadsword: {chart: blade, icon: broadsword}
war-hammer: {chart: hammer, icon: warhammer}
