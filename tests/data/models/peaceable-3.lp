\ queenside problem=peaceable n=3
\ queenside encoding=1 format=lp model=lines cardinality=totalizer symmetry=on
\ Maximise the black queens at peace with at least as many white ones.
\ w_R_C, b_R_C: a white or black queen on row R, column C, from 1.
\ row_I, col_I, diag_I, anti_I: 1 if open to white, 0 to black.
\ Other variables count, break symmetry or identify the problem.
Maximize
 obj: + b_1_1 + b_1_2 + b_1_3 + b_2_1 + b_2_2 + b_2_3 + b_3_1 + b_3_2 + b_3_3
Subject To
 c1: - w_1_1 + row_1 >= 0
 c2: - w_1_1 + col_1 >= 0
 c3: - w_1_1 + diag_3 >= 0
 c4: - w_1_1 + anti_1 >= 0
 c5: - w_1_2 + row_1 >= 0
 c6: - w_1_2 + col_2 >= 0
 c7: - w_1_2 + diag_4 >= 0
 c8: - w_1_2 + anti_2 >= 0
 c9: - w_1_3 + row_1 >= 0
 c10: - w_1_3 + col_3 >= 0
 c11: - w_1_3 + diag_5 >= 0
 c12: - w_1_3 + anti_3 >= 0
 c13: - w_2_1 + row_2 >= 0
 c14: - w_2_1 + col_1 >= 0
 c15: - w_2_1 + diag_2 >= 0
 c16: - w_2_1 + anti_2 >= 0
 c17: - w_2_2 + row_2 >= 0
 c18: - w_2_2 + col_2 >= 0
 c19: - w_2_2 + diag_3 >= 0
 c20: - w_2_2 + anti_3 >= 0
 c21: - w_2_3 + row_2 >= 0
 c22: - w_2_3 + col_3 >= 0
 c23: - w_2_3 + diag_4 >= 0
 c24: - w_2_3 + anti_4 >= 0
 c25: - w_3_1 + row_3 >= 0
 c26: - w_3_1 + col_1 >= 0
 c27: - w_3_1 + diag_1 >= 0
 c28: - w_3_1 + anti_3 >= 0
 c29: - w_3_2 + row_3 >= 0
 c30: - w_3_2 + col_2 >= 0
 c31: - w_3_2 + diag_2 >= 0
 c32: - w_3_2 + anti_4 >= 0
 c33: - w_3_3 + row_3 >= 0
 c34: - w_3_3 + col_3 >= 0
 c35: - w_3_3 + diag_3 >= 0
 c36: - w_3_3 + anti_5 >= 0
 c37: + b_1_1 + row_1 <= 1
 c38: + b_1_1 + col_1 <= 1
 c39: + b_1_1 + diag_3 <= 1
 c40: + b_1_1 + anti_1 <= 1
 c41: + b_1_2 + row_1 <= 1
 c42: + b_1_2 + col_2 <= 1
 c43: + b_1_2 + diag_4 <= 1
 c44: + b_1_2 + anti_2 <= 1
 c45: + b_1_3 + row_1 <= 1
 c46: + b_1_3 + col_3 <= 1
 c47: + b_1_3 + diag_5 <= 1
 c48: + b_1_3 + anti_3 <= 1
 c49: + b_2_1 + row_2 <= 1
 c50: + b_2_1 + col_1 <= 1
 c51: + b_2_1 + diag_2 <= 1
 c52: + b_2_1 + anti_2 <= 1
 c53: + b_2_2 + row_2 <= 1
 c54: + b_2_2 + col_2 <= 1
 c55: + b_2_2 + diag_3 <= 1
 c56: + b_2_2 + anti_3 <= 1
 c57: + b_2_3 + row_2 <= 1
 c58: + b_2_3 + col_3 <= 1
 c59: + b_2_3 + diag_4 <= 1
 c60: + b_2_3 + anti_4 <= 1
 c61: + b_3_1 + row_3 <= 1
 c62: + b_3_1 + col_1 <= 1
 c63: + b_3_1 + diag_1 <= 1
 c64: + b_3_1 + anti_3 <= 1
 c65: + b_3_2 + row_3 <= 1
 c66: + b_3_2 + col_2 <= 1
 c67: + b_3_2 + diag_2 <= 1
 c68: + b_3_2 + anti_4 <= 1
 c69: + b_3_3 + row_3 <= 1
 c70: + b_3_3 + col_3 <= 1
 c71: + b_3_3 + diag_3 <= 1
 c72: + b_3_3 + anti_5 <= 1
 c73: - 384 row_1 + 384 row_3 - 8 diag_1 - 4 diag_2 - 2 diag_3 - diag_4
 + 8 anti_1 + 4 anti_2 + 2 anti_3 + anti_4 >= 0
 c74: - 48 col_1 + 48 col_3 - 8 diag_1 - 4 diag_2 - 2 diag_3 - diag_4 + anti_2
 + 2 anti_3 + 4 anti_4 + 8 anti_5 >= 0
 c75: - 384 row_1 + 384 row_3 - 48 col_1 + 48 col_3 - 8 diag_1 - 3 diag_2
 + 3 diag_4 + 8 diag_5 >= 0
 c76: - 448 row_1 - 224 row_2 - 112 row_3 + 448 col_1 + 224 col_2 + 112 col_3
 - 8 diag_1 - 3 diag_2 + 3 diag_4 + 8 diag_5 >= 0
 c77: - 448 row_1 - 224 row_2 - 112 row_3 + 64 col_1 + 224 col_2 + 496 col_3
 - 8 diag_1 - 4 diag_2 - 2 diag_3 - diag_4 + 8 anti_1 + 4 anti_2 + 2 anti_3
 + anti_4 >= 0
 c78: - 496 row_1 - 224 row_2 - 64 row_3 + 448 col_1 + 224 col_2 + 112 col_3
 - 8 diag_1 - 4 diag_2 - 2 diag_3 - diag_4 + anti_2 + 2 anti_3 + 4 anti_4
 + 8 anti_5 >= 0
 c79: - 496 row_1 - 224 row_2 - 64 row_3 + 64 col_1 + 224 col_2 + 496 col_3
 >= 0
 c80: + 1024 row_1 + 512 row_2 + 256 row_3 + 128 col_1 + 64 col_2 + 32 col_3
 + 16 diag_1 + 8 diag_2 + 4 diag_3 + 2 diag_4 <= 1023
 c81: + 640 row_1 + 512 row_2 + 640 row_3 + 128 col_1 + 64 col_2 + 32 col_3
 + 8 diag_1 + 4 diag_2 + 2 diag_3 + diag_4 + 8 anti_1 + 4 anti_2 + 2 anti_3
 + anti_4 <= 1023
 c82: + 1024 row_1 + 512 row_2 + 256 row_3 + 80 col_1 + 64 col_2 + 80 col_3
 + 8 diag_1 + 4 diag_2 + 2 diag_3 + diag_4 + anti_2 + 2 anti_3 + 4 anti_4
 + 8 anti_5 <= 1023
 c83: + 640 row_1 + 512 row_2 + 640 row_3 + 80 col_1 + 64 col_2 + 80 col_3
 + 8 diag_1 + 5 diag_2 + 4 diag_3 + 5 diag_4 + 8 diag_5 <= 1023
 c84: + 576 row_1 + 288 row_2 + 144 row_3 + 576 col_1 + 288 col_2 + 144 col_3
 + 8 diag_1 + 5 diag_2 + 4 diag_3 + 5 diag_4 + 8 diag_5 <= 1023
 c85: + 576 row_1 + 288 row_2 + 144 row_3 + 192 col_1 + 288 col_2 + 528 col_3
 + 8 diag_1 + 4 diag_2 + 2 diag_3 + diag_4 + 8 anti_1 + 4 anti_2 + 2 anti_3
 + anti_4 <= 1023
 c86: + 528 row_1 + 288 row_2 + 192 row_3 + 576 col_1 + 288 col_2 + 144 col_3
 + 8 diag_1 + 4 diag_2 + 2 diag_3 + diag_4 + anti_2 + 2 anti_3 + 4 anti_4
 + 8 anti_5 <= 1023
 c87: + 528 row_1 + 288 row_2 + 192 row_3 + 192 col_1 + 288 col_2 + 528 col_3
 + 16 diag_1 + 8 diag_2 + 4 diag_3 + 2 diag_4 <= 1023
 c88: + w_1_1 + w_1_2 + w_1_3 + w_2_1 + w_2_2 + w_2_3 + w_3_1 + w_3_2 + w_3_3
 - b_1_1 - b_1_2 - b_1_3 - b_2_1 - b_2_2 - b_2_3 - b_3_1 - b_3_2 - b_3_3 >= 0
 c89: + tag_1 >= 1
 c90: - tag_2 >= 0
 c91: - tag_3 >= 0
 c92: + tag_4 >= 1
 c93: - tag_5 >= 0
 c94: - tag_6 >= 0
 c95: - tag_7 >= 0
 c96: - tag_8 >= 0
 c97: - tag_9 >= 0
 c98: - tag_10 >= 0
 c99: - tag_11 >= 0
 c100: - tag_12 >= 0
 c101: - tag_13 >= 0
 c102: - tag_14 >= 0
 c103: - tag_15 >= 0
 c104: - tag_16 >= 0
 c105: - tag_17 >= 0
 c106: - tag_18 >= 0
 c107: - tag_19 >= 0
 c108: - tag_20 >= 0
Binary
 w_1_1 w_1_2 w_1_3 w_2_1 w_2_2 w_2_3 w_3_1 w_3_2 w_3_3 b_1_1 b_1_2 b_1_3 b_2_1
 b_2_2 b_2_3 b_3_1 b_3_2 b_3_3 row_1 row_2 row_3 col_1 col_2 col_3 diag_1
 diag_2 diag_3 diag_4 diag_5 anti_1 anti_2 anti_3 anti_4 anti_5 tag_1 tag_2
 tag_3 tag_4 tag_5 tag_6 tag_7 tag_8 tag_9 tag_10 tag_11 tag_12 tag_13 tag_14
 tag_15 tag_16 tag_17 tag_18 tag_19 tag_20
End
