* queenside problem=peaceable n=3
* queenside encoding=1 format=mps model=lines cardinality=totalizer symmetry=on
* Maximise the black queens at peace with at least as many white ones.
* w_R_C, b_R_C: a white or black queen on row R, column C, from 1.
* row_I, col_I, diag_I, anti_I: 1 if open to white, 0 to black.
* Other variables count, break symmetry or identify the problem.
NAME          queens
ROWS
 N  obj
 G  c1
 G  c2
 G  c3
 G  c4
 G  c5
 G  c6
 G  c7
 G  c8
 G  c9
 G  c10
 G  c11
 G  c12
 G  c13
 G  c14
 G  c15
 G  c16
 G  c17
 G  c18
 G  c19
 G  c20
 G  c21
 G  c22
 G  c23
 G  c24
 G  c25
 G  c26
 G  c27
 G  c28
 G  c29
 G  c30
 G  c31
 G  c32
 G  c33
 G  c34
 G  c35
 G  c36
 G  c37
 G  c38
 G  c39
 G  c40
 G  c41
 G  c42
 G  c43
 G  c44
 G  c45
 G  c46
 G  c47
 G  c48
 G  c49
 G  c50
 G  c51
 G  c52
 G  c53
 G  c54
 G  c55
 G  c56
 G  c57
 G  c58
 G  c59
 G  c60
 G  c61
 G  c62
 G  c63
 G  c64
 G  c65
 G  c66
 G  c67
 G  c68
 G  c69
 G  c70
 G  c71
 G  c72
 G  c73
 G  c74
 G  c75
 G  c76
 G  c77
 G  c78
 G  c79
 G  c80
 G  c81
 G  c82
 G  c83
 G  c84
 G  c85
 G  c86
 G  c87
 G  c88
 G  c89
 G  c90
 G  c91
 G  c92
 G  c93
 G  c94
 G  c95
 G  c96
 G  c97
 G  c98
 G  c99
 G  c100
 G  c101
 G  c102
 G  c103
 G  c104
 G  c105
 G  c106
 G  c107
 G  c108
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    w_1_1     c1        -1
    w_1_1     c2        -1
    w_1_1     c3        -1
    w_1_1     c4        -1
    w_1_1     c88       1
    w_1_2     c5        -1
    w_1_2     c6        -1
    w_1_2     c7        -1
    w_1_2     c8        -1
    w_1_2     c88       1
    w_1_3     c9        -1
    w_1_3     c10       -1
    w_1_3     c11       -1
    w_1_3     c12       -1
    w_1_3     c88       1
    w_2_1     c13       -1
    w_2_1     c14       -1
    w_2_1     c15       -1
    w_2_1     c16       -1
    w_2_1     c88       1
    w_2_2     c17       -1
    w_2_2     c18       -1
    w_2_2     c19       -1
    w_2_2     c20       -1
    w_2_2     c88       1
    w_2_3     c21       -1
    w_2_3     c22       -1
    w_2_3     c23       -1
    w_2_3     c24       -1
    w_2_3     c88       1
    w_3_1     c25       -1
    w_3_1     c26       -1
    w_3_1     c27       -1
    w_3_1     c28       -1
    w_3_1     c88       1
    w_3_2     c29       -1
    w_3_2     c30       -1
    w_3_2     c31       -1
    w_3_2     c32       -1
    w_3_2     c88       1
    w_3_3     c33       -1
    w_3_3     c34       -1
    w_3_3     c35       -1
    w_3_3     c36       -1
    w_3_3     c88       1
    b_1_1     obj       -1
    b_1_1     c37       -1
    b_1_1     c38       -1
    b_1_1     c39       -1
    b_1_1     c40       -1
    b_1_1     c88       -1
    b_1_2     obj       -1
    b_1_2     c41       -1
    b_1_2     c42       -1
    b_1_2     c43       -1
    b_1_2     c44       -1
    b_1_2     c88       -1
    b_1_3     obj       -1
    b_1_3     c45       -1
    b_1_3     c46       -1
    b_1_3     c47       -1
    b_1_3     c48       -1
    b_1_3     c88       -1
    b_2_1     obj       -1
    b_2_1     c49       -1
    b_2_1     c50       -1
    b_2_1     c51       -1
    b_2_1     c52       -1
    b_2_1     c88       -1
    b_2_2     obj       -1
    b_2_2     c53       -1
    b_2_2     c54       -1
    b_2_2     c55       -1
    b_2_2     c56       -1
    b_2_2     c88       -1
    b_2_3     obj       -1
    b_2_3     c57       -1
    b_2_3     c58       -1
    b_2_3     c59       -1
    b_2_3     c60       -1
    b_2_3     c88       -1
    b_3_1     obj       -1
    b_3_1     c61       -1
    b_3_1     c62       -1
    b_3_1     c63       -1
    b_3_1     c64       -1
    b_3_1     c88       -1
    b_3_2     obj       -1
    b_3_2     c65       -1
    b_3_2     c66       -1
    b_3_2     c67       -1
    b_3_2     c68       -1
    b_3_2     c88       -1
    b_3_3     obj       -1
    b_3_3     c69       -1
    b_3_3     c70       -1
    b_3_3     c71       -1
    b_3_3     c72       -1
    b_3_3     c88       -1
    row_1     c1        1
    row_1     c5        1
    row_1     c9        1
    row_1     c37       -1
    row_1     c41       -1
    row_1     c45       -1
    row_1     c73       -384
    row_1     c75       -384
    row_1     c76       -448
    row_1     c77       -448
    row_1     c78       -496
    row_1     c79       -496
    row_1     c80       -1024
    row_1     c81       -640
    row_1     c82       -1024
    row_1     c83       -640
    row_1     c84       -576
    row_1     c85       -576
    row_1     c86       -528
    row_1     c87       -528
    row_2     c13       1
    row_2     c17       1
    row_2     c21       1
    row_2     c49       -1
    row_2     c53       -1
    row_2     c57       -1
    row_2     c76       -224
    row_2     c77       -224
    row_2     c78       -224
    row_2     c79       -224
    row_2     c80       -512
    row_2     c81       -512
    row_2     c82       -512
    row_2     c83       -512
    row_2     c84       -288
    row_2     c85       -288
    row_2     c86       -288
    row_2     c87       -288
    row_3     c25       1
    row_3     c29       1
    row_3     c33       1
    row_3     c61       -1
    row_3     c65       -1
    row_3     c69       -1
    row_3     c73       384
    row_3     c75       384
    row_3     c76       -112
    row_3     c77       -112
    row_3     c78       -64
    row_3     c79       -64
    row_3     c80       -256
    row_3     c81       -640
    row_3     c82       -256
    row_3     c83       -640
    row_3     c84       -144
    row_3     c85       -144
    row_3     c86       -192
    row_3     c87       -192
    col_1     c2        1
    col_1     c14       1
    col_1     c26       1
    col_1     c38       -1
    col_1     c50       -1
    col_1     c62       -1
    col_1     c74       -48
    col_1     c75       -48
    col_1     c76       448
    col_1     c77       64
    col_1     c78       448
    col_1     c79       64
    col_1     c80       -128
    col_1     c81       -128
    col_1     c82       -80
    col_1     c83       -80
    col_1     c84       -576
    col_1     c85       -192
    col_1     c86       -576
    col_1     c87       -192
    col_2     c6        1
    col_2     c18       1
    col_2     c30       1
    col_2     c42       -1
    col_2     c54       -1
    col_2     c66       -1
    col_2     c76       224
    col_2     c77       224
    col_2     c78       224
    col_2     c79       224
    col_2     c80       -64
    col_2     c81       -64
    col_2     c82       -64
    col_2     c83       -64
    col_2     c84       -288
    col_2     c85       -288
    col_2     c86       -288
    col_2     c87       -288
    col_3     c10       1
    col_3     c22       1
    col_3     c34       1
    col_3     c46       -1
    col_3     c58       -1
    col_3     c70       -1
    col_3     c74       48
    col_3     c75       48
    col_3     c76       112
    col_3     c77       496
    col_3     c78       112
    col_3     c79       496
    col_3     c80       -32
    col_3     c81       -32
    col_3     c82       -80
    col_3     c83       -80
    col_3     c84       -144
    col_3     c85       -528
    col_3     c86       -144
    col_3     c87       -528
    diag_1    c27       1
    diag_1    c63       -1
    diag_1    c73       -8
    diag_1    c74       -8
    diag_1    c75       -8
    diag_1    c76       -8
    diag_1    c77       -8
    diag_1    c78       -8
    diag_1    c80       -16
    diag_1    c81       -8
    diag_1    c82       -8
    diag_1    c83       -8
    diag_1    c84       -8
    diag_1    c85       -8
    diag_1    c86       -8
    diag_1    c87       -16
    diag_2    c15       1
    diag_2    c31       1
    diag_2    c51       -1
    diag_2    c67       -1
    diag_2    c73       -4
    diag_2    c74       -4
    diag_2    c75       -3
    diag_2    c76       -3
    diag_2    c77       -4
    diag_2    c78       -4
    diag_2    c80       -8
    diag_2    c81       -4
    diag_2    c82       -4
    diag_2    c83       -5
    diag_2    c84       -5
    diag_2    c85       -4
    diag_2    c86       -4
    diag_2    c87       -8
    diag_3    c3        1
    diag_3    c19       1
    diag_3    c35       1
    diag_3    c39       -1
    diag_3    c55       -1
    diag_3    c71       -1
    diag_3    c73       -2
    diag_3    c74       -2
    diag_3    c77       -2
    diag_3    c78       -2
    diag_3    c80       -4
    diag_3    c81       -2
    diag_3    c82       -2
    diag_3    c83       -4
    diag_3    c84       -4
    diag_3    c85       -2
    diag_3    c86       -2
    diag_3    c87       -4
    diag_4    c7        1
    diag_4    c23       1
    diag_4    c43       -1
    diag_4    c59       -1
    diag_4    c73       -1
    diag_4    c74       -1
    diag_4    c75       3
    diag_4    c76       3
    diag_4    c77       -1
    diag_4    c78       -1
    diag_4    c80       -2
    diag_4    c81       -1
    diag_4    c82       -1
    diag_4    c83       -5
    diag_4    c84       -5
    diag_4    c85       -1
    diag_4    c86       -1
    diag_4    c87       -2
    diag_5    c11       1
    diag_5    c47       -1
    diag_5    c75       8
    diag_5    c76       8
    diag_5    c83       -8
    diag_5    c84       -8
    anti_1    c4        1
    anti_1    c40       -1
    anti_1    c73       8
    anti_1    c77       8
    anti_1    c81       -8
    anti_1    c85       -8
    anti_2    c8        1
    anti_2    c16       1
    anti_2    c44       -1
    anti_2    c52       -1
    anti_2    c73       4
    anti_2    c74       1
    anti_2    c77       4
    anti_2    c78       1
    anti_2    c81       -4
    anti_2    c82       -1
    anti_2    c85       -4
    anti_2    c86       -1
    anti_3    c12       1
    anti_3    c20       1
    anti_3    c28       1
    anti_3    c48       -1
    anti_3    c56       -1
    anti_3    c64       -1
    anti_3    c73       2
    anti_3    c74       2
    anti_3    c77       2
    anti_3    c78       2
    anti_3    c81       -2
    anti_3    c82       -2
    anti_3    c85       -2
    anti_3    c86       -2
    anti_4    c24       1
    anti_4    c32       1
    anti_4    c60       -1
    anti_4    c68       -1
    anti_4    c73       1
    anti_4    c74       4
    anti_4    c77       1
    anti_4    c78       4
    anti_4    c81       -1
    anti_4    c82       -4
    anti_4    c85       -1
    anti_4    c86       -4
    anti_5    c36       1
    anti_5    c72       -1
    anti_5    c74       8
    anti_5    c78       8
    anti_5    c82       -8
    anti_5    c86       -8
    tag_1     c89       1
    tag_2     c90       -1
    tag_3     c91       -1
    tag_4     c92       1
    tag_5     c93       -1
    tag_6     c94       -1
    tag_7     c95       -1
    tag_8     c96       -1
    tag_9     c97       -1
    tag_10    c98       -1
    tag_11    c99       -1
    tag_12    c100      -1
    tag_13    c101      -1
    tag_14    c102      -1
    tag_15    c103      -1
    tag_16    c104      -1
    tag_17    c105      -1
    tag_18    c106      -1
    tag_19    c107      -1
    tag_20    c108      -1
    MARKER    'MARKER'                 'INTEND'
RHS
    rhs       c37       -1
    rhs       c38       -1
    rhs       c39       -1
    rhs       c40       -1
    rhs       c41       -1
    rhs       c42       -1
    rhs       c43       -1
    rhs       c44       -1
    rhs       c45       -1
    rhs       c46       -1
    rhs       c47       -1
    rhs       c48       -1
    rhs       c49       -1
    rhs       c50       -1
    rhs       c51       -1
    rhs       c52       -1
    rhs       c53       -1
    rhs       c54       -1
    rhs       c55       -1
    rhs       c56       -1
    rhs       c57       -1
    rhs       c58       -1
    rhs       c59       -1
    rhs       c60       -1
    rhs       c61       -1
    rhs       c62       -1
    rhs       c63       -1
    rhs       c64       -1
    rhs       c65       -1
    rhs       c66       -1
    rhs       c67       -1
    rhs       c68       -1
    rhs       c69       -1
    rhs       c70       -1
    rhs       c71       -1
    rhs       c72       -1
    rhs       c80       -1023
    rhs       c81       -1023
    rhs       c82       -1023
    rhs       c83       -1023
    rhs       c84       -1023
    rhs       c85       -1023
    rhs       c86       -1023
    rhs       c87       -1023
    rhs       c89       1
    rhs       c92       1
BOUNDS
 UP bound     w_1_1     1
 UP bound     w_1_2     1
 UP bound     w_1_3     1
 UP bound     w_2_1     1
 UP bound     w_2_2     1
 UP bound     w_2_3     1
 UP bound     w_3_1     1
 UP bound     w_3_2     1
 UP bound     w_3_3     1
 UP bound     b_1_1     1
 UP bound     b_1_2     1
 UP bound     b_1_3     1
 UP bound     b_2_1     1
 UP bound     b_2_2     1
 UP bound     b_2_3     1
 UP bound     b_3_1     1
 UP bound     b_3_2     1
 UP bound     b_3_3     1
 UP bound     row_1     1
 UP bound     row_2     1
 UP bound     row_3     1
 UP bound     col_1     1
 UP bound     col_2     1
 UP bound     col_3     1
 UP bound     diag_1    1
 UP bound     diag_2    1
 UP bound     diag_3    1
 UP bound     diag_4    1
 UP bound     diag_5    1
 UP bound     anti_1    1
 UP bound     anti_2    1
 UP bound     anti_3    1
 UP bound     anti_4    1
 UP bound     anti_5    1
 UP bound     tag_1     1
 UP bound     tag_2     1
 UP bound     tag_3     1
 UP bound     tag_4     1
 UP bound     tag_5     1
 UP bound     tag_6     1
 UP bound     tag_7     1
 UP bound     tag_8     1
 UP bound     tag_9     1
 UP bound     tag_10    1
 UP bound     tag_11    1
 UP bound     tag_12    1
 UP bound     tag_13    1
 UP bound     tag_14    1
 UP bound     tag_15    1
 UP bound     tag_16    1
 UP bound     tag_17    1
 UP bound     tag_18    1
 UP bound     tag_19    1
 UP bound     tag_20    1
ENDATA
