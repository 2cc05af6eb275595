@echo off
rem Starts Tavla, and the first time fetches what it needs. Arguments are passed on to tavla.
setlocal
title Tavla
set "runtime=%~dp0.runtime"
set "python=%runtime%\env\Scripts\python.exe"
set "uv=%runtime%\uv.exe"
for %%f in (uv.exe) do if exist "%%~$PATH:f" set "uv=%%~$PATH:f"
rem Numba is not made for Python 3.11 on ARM, where Windows runs this one too.
if not defined UV_PYTHON set "UV_PYTHON=cpython-3.11-windows-x86_64"
set "quiet=--quiet"

set "problem=Unpack the whole of Tavla first: right-click the zip, and choose Extract All."
if not exist "%~dp0pyproject.toml" goto fail
if not exist "%runtime%\ready" goto ask
if not exist "%python%" goto ask
if not exist "%uv%" goto ask
goto libraries

:ask
echo Tavla needs uv, Python and some libraries. It downloads those that are missing, about 150 MB.
set "answer=y"
set /p "answer=Go on? (Devam? Doorgaan?) [Y/n] "
for %%a in (y e j) do if /i "%answer:~0,1%"=="%%a" goto fetch
echo Nothing was downloaded.
exit /b 1

:fetch
set "quiet="
if exist "%uv%" goto python
echo 1/3 Getting uv
set "UV_UNMANAGED_INSTALL=%runtime%"
powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/0.13.15/install.ps1 | iex"
set "problem=uv could not be installed. Check the connection, and start again."
if not exist "%uv%" goto fail

:python
echo 2/3 Getting Python
set "problem=Python could not be set up. Check the connection, and start again."
"%uv%" venv --clear --seed --no-project "%runtime%\env"
if errorlevel 1 goto fail
echo 3/3 Getting the libraries

:libraries
rem This needs no network, unless the folder has been updated or moved.
set "problem=The libraries could not be installed. Check the connection, and start again."
"%uv%" --directory "%~dp0." pip install %quiet% --python "%python%" --constraint constraints.txt --editable .
if errorlevel 1 goto fail
echo.>"%runtime%\ready"

if "%~1"=="" echo Starting. Keep this window open while you play.
"%python%" -m tavla %*
if not "%~1"=="" exit /b %errorlevel%
if not errorlevel 1 exit /b 0
set "problem=Tavla has stopped."

:fail
echo %problem%
pause
exit /b 2
