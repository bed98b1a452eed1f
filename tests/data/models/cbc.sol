Optimal - objective value 1.00000000
      1 b_1_2                  1                       1
     12 diag_3                 1                       0
     13 anti_1                 1                       0
     19 col_3                  1                       0
     20 diag_5                 1                       0
     29 row_3                  1                       0
     32 w_3_3                  1                       0
     33 anti_5                 1                       0
     34 tag_1                  1                       0
     37 tag_4                  1                       0
