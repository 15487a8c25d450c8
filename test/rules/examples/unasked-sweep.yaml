base:
  .github/sweep-matrix.yaml: "rules: { no-entry: off, matrix-too-big: off }"
change:
  configs/amd-master.yaml:
    replace: "[16, 64] }"
    with: |-
      &concs [1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33] }
                - { tp: 2, conc-list: *concs }
                - { tp: 3, conc-list: *concs }
                - { tp: 4, conc-list: *concs }
                - { tp: 5, conc-list: *concs }
                - { tp: 6, conc-list: *concs }
                - { tp: 7, conc-list: *concs }
                - { tp: 8, conc-list: *concs }
