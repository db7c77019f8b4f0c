@echo off
rem Double-click this to start eights. It finds Python and hands over to start.py.
setlocal
if not exist "%~dp0start.py" goto packed
set "python=py -3"
call %python% --version >nul 2>&1
if not errorlevel 1 goto start
set "python=python"
call %python% --version >nul 2>&1
if not errorlevel 1 goto start
echo Python is not installed. Get it from https://www.python.org/downloads/ and start again.
goto failed

:packed
echo Unpack the ZIP first: right-click it and choose Extract All. Then start this from the new folder.
goto failed

:start
call %python% "%~dp0start.py" %*
if not errorlevel 1 exit /b 0

:failed
rem Keep the window open, so that the reason can be read.
pause
exit /b 1
