! The Glk calls and constants that version 6.12 of the standard library uses on Glulx.
! Debian's package of the library comes without this file. If yours has it, delete this one.
System_file;

Constant gestalt_Sound 8;
Constant gestalt_GarglkText $1100;

Constant style_Normal 0;
Constant style_Header 3;
Constant style_Subheader 4;
Constant style_Alert 5;
Constant style_Note 6;
Constant style_BlockQuote 7;
Constant style_Input 8;

[ glk_gestalt query value; return glk($04, query, value); ];
[ glk_window_iterate window rock; return glk($20, window, rock); ];
[ glk_window_open split method size kind rock; return glk($23, split, method, size, kind, rock); ];
[ glk_window_close window result; return glk($24, window, result); ];
[ glk_window_get_size window width height; return glk($25, window, width, height); ];
[ glk_window_set_arrangement window method size key; return glk($26, window, method, size, key); ];
[ glk_window_get_type window; return glk($28, window); ];
[ glk_window_get_parent window; return glk($29, window); ];
[ glk_window_clear window; return glk($2A, window); ];
[ glk_window_move_cursor window x y; return glk($2B, window, x, y); ];
[ glk_window_get_stream window; return glk($2C, window); ];
[ glk_window_set_echo_stream window stream; return glk($2D, window, stream); ];
[ glk_window_get_echo_stream window; return glk($2E, window); ];
[ glk_set_window window; return glk($2F, window); ];
[ glk_stream_iterate stream rock; return glk($40, stream, rock); ];
[ glk_stream_open_file file mode rock; return glk($42, file, mode, rock); ];
[ glk_stream_open_memory bytes length mode rock; return glk($43, bytes, length, mode, rock); ];
[ glk_stream_close stream result; return glk($44, stream, result); ];
[ glk_stream_set_current stream; return glk($47, stream); ];
[ glk_stream_get_current; return glk($48); ];
[ glk_fileref_create_by_prompt usage mode rock; return glk($62, usage, mode, rock); ];
[ glk_fileref_destroy file; return glk($63, file); ];
[ glk_fileref_iterate file rock; return glk($64, file, rock); ];
[ glk_put_char_stream stream letter; return glk($81, stream, letter); ];
[ glk_put_buffer bytes length; return glk($84, bytes, length); ];
[ glk_put_buffer_stream stream bytes length; return glk($85, stream, bytes, length); ];
[ glk_set_style which; return glk($86, which); ];
[ glk_get_line_stream stream bytes length; return glk($91, stream, bytes, length); ];
[ glk_char_to_lower letter; return glk($A0, letter); ];
[ glk_char_to_upper letter; return glk($A1, letter); ];
[ glk_select event; return glk($C0, event); ];
[ glk_request_line_event window bytes most given; return glk($D0, window, bytes, most, given); ];
[ glk_request_char_event window; return glk($D2, window); ];
[ glk_cancel_char_event window; return glk($D3, window); ];
[ glk_request_timer_events interval; return glk($D6, interval); ];
[ glk_schannel_iterate channel rock; return glk($F0, channel, rock); ];
